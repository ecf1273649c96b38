# shellcheck shell=bash
# What the tests and the benchmark share. `root` is the checkout.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$(readlink -m "${LADDER_BUILD_DIR:-$root/build}")

examples=() further=()
while read -r folder _; do
    if [[ $folder == */* ]]; then further+=("${folder#*/}"); else examples+=("$folder"); fi
done <"$build/share/cuda-ladder/lessons.txt"

# As ./run starts it, with nothing built first.
run() (exec -a ./run "$build/bin/ladder" --checkout "$@")

say() { printf 'run: %s\n' "$*" >&2; }

refuse() {
    say "$@"
    exit 2
}

is_example() { [[ -n $1 && $1 != *' '* && " ${examples[*]} ${further[*]} " == *" $1 "* ]]; }

folder_of() { if [[ " ${further[*]} " == *" $1 "* ]]; then echo "further/$1"; else echo "$1"; fi; }

# The source that becomes build/bin/NAME. An example with no ladder.cu has it all in NAME.cu.
ladder_of() {
    local folder
    folder=$(folder_of "$1")
    if [[ -f $root/$folder/ladder.cu ]]; then echo "$folder/ladder.cu"; else echo "$folder/$1.cu"; fi
}

draws_picture() { grep -qE 'DEMO_(PICTURE|ANIMATION)' "$root/$(ladder_of "$1")"; }

# Status 3 means "no usable GPU". Any other failure is one that the GPU's tests must get to show.
has_gpu() {
    local status=0
    "$build/bin/${examples[0]}" --device gpu --size 1 --json >/dev/null 2>&1 || status=$?
    ((status != 3))
}

cache_value() { sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt"; }

json_value() { python3 "$root/tests/json_value.py" "$@"; }
