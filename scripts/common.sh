# shellcheck shell=bash
# What the scripts share. `root` is the checkout.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$(readlink -m "${LADDER_BUILD_DIR:-$root/build}")

examples=()
while read -r name; do
    [[ -f $root/$name/$name.cu ]] && examples+=("$name")
done < <(sed -n 's/^ *add_subdirectory(\(.*\))$/\1/p' "$root/CMakeLists.txt")

say() { printf 'run: %s\n' "$*" >&2; }

refuse() {
    say "$@"
    exit 2
}

is_example() { [[ -n $1 && $1 != *' '* && " ${examples[*]} " == *" $1 "* ]]; }

draws_picture() { grep -qE 'DEMO_(PICTURE|ANIMATION)' "$root/$1/$1.cu"; }

has_gpu() { "$build/bin/${examples[0]}" --device gpu --size 1 --json >/dev/null 2>&1; }

cache_value() { sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt"; }

# The first value of KEY in an example's JSON, without quotes. Each result has a line to itself.
json_value() { grep -m1 -oE "\"$1\": (\"([^\"\\\\]|\\\\.)*\"|[^,}]*)" | sed -E 's/^"[a-z_0-9]*": "?//; s/"$//; q'; }

json_string() {
    local text=${1//\\/\\\\}
    printf '"%s"' "${text//\"/\\\"}" | LC_ALL=C tr -c '[:print:]' ' '
}
