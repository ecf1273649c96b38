# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# The checker rejects wrong results, even straight after a right one.

rejected() {
    expect 1 ./program --size 70 --kernel "tuned,$1" --json "${@:3}"
    prints '"tuned", "status": "passed"'
    prints "\"$1\", \"status\": \"failed\""
    never "\"$1\".*median_us"
    says "$2"
}

rejects_each_mistake() {
    compile "$LADDER_DEVICE" "$tests/examples/wrong_kernels.cu" -Wno-unknown-pragmas
    rejected nothing 'it wrote nothing'
    rejected nan 'at \[5\]: got nan, expected 0.427536'
    prints '"max_error": null'
    rejected tail '6 of 70 elements .* never written'
    says 'at \[64\]: got nothing'
    rejected off-by-one 'at \[0\]: got 0.485507.*, expected 0.5'
    rejected overrun 'wrote past the end'
    rejected underrun 'wrote before the start'
    rejected one-bit '1 of 70 elements'
    rejected only-once 'wrong after timing' --bench
    expect 1 ./program --kernel too-wide
    says 'error: invalid'
    says '1024 threads a block'
}

test_emulated() {
    rejects_each_mistake
}

test_gpu() {
    needs_gpu
    rejects_each_mistake
}
