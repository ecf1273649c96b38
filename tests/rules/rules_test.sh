# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# With no nvcc, ladder-cc says what nvcc would refuse.

# for_each_program CHECK: calls it with each file of the corpus, and its flags.
for_each_program() {
    local name flags
    awk '/^== / { file = $2 ".cu"; next } file { print >file }' "$tests/rules/corpus.txt"
    while read -r _ name flags; do
        # shellcheck disable=SC2086 # several flags
        "$1" "$name.cu" $flags
    done < <(grep '^== ' "$tests/rules/corpus.txt")
}

has_our_verdict() {
    local line words
    expect 0 ladder-cc --nvcc none -c "$@"
    equal "$1 $(sed -n 's/.*:\([0-9]*\): warning: nvcc will refuse.*/\1/p' err | sort -n | xargs)" \
        "$1 $(sed -n /REFUSED/= "$1" | xargs)"
    while IFS=: read -r line words; do
        grep -A1 "^$1:$line: warning" err | grep -qE -- "${words#*REFUSED }" || fail "line $line lacks its words"
    done < <(grep -n REFUSED "$1" || true)
}

# Each refused line is tried alone, with the others made empty.
has_nvccs_verdict() {
    local line
    grep -q REFUSED "$1" || expect 0 "$CUDACXX" -c -std=c++17 "$@"
    while IFS=: read -r line _; do
        sed "$line!s/.*REFUSED.*//" "$1" >alone.cu
        ! "$CUDACXX" -c -std=c++17 alone.cu "${@:2}" >out 2>err || fail "nvcc accepts $1:$line"
    done < <(grep -n REFUSED "$1" || true)
}

test_slow_corpus() { for_each_program has_our_verdict; }

test_slow_nvcc_agrees() {
    needs_nvcc
    [[ $("$CUDACXX" --version) != *'release 12'* ]] || skip "the corpus is for CUDA 13"
    grep -q '^== ' "$tests/rules/corpus.txt"
    for_each_program has_nvccs_verdict
}

test_a_refusal_shows_at_every_run_and_can_be_an_error() {
    printf 'int one() { return 1; }\n__global__ void k(int *p) { *p = one(); }\nint main() {}\n' >my.cu
    for _ in built reused; do
        expect 0 ladder-cc --nvcc none --if-changed my.cu -o my
        says '^my.cu:2: warning: nvcc will refuse'
    done
    for flag in -Werror --refuse-like-nvcc; do
        expect 1 ladder-cc --nvcc none $flag my.cu
        says '^my.cu:2: error: nvcc will refuse'
    done
}

test_a_launch_needs_a_cu_file() {
    printf '#include <cuda_runtime.h>\n__global__ void k() {}\nint main() { k<<<1, 1>>>(); }\n' >my.cpp
    expect 1 ladder-cc -arch=sm_80 my.cpp
    says 'my.cpp:3: error: a launch needs a .cu file.*-x cu'
    expect 0 ladder-cc --nvcc none -x cu my.cpp
}
