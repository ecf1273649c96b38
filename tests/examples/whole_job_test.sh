# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# vector_add's ways from host memory to host memory, which only --bench runs.

# every_way_passes SIZE [OPTION...]
every_way_passes() {
    expect 0 "${wrapper[@]}" vector_add --bench --size "$@"
    for way in upload-alone copies-alone pageable pinned streams overlapped cpu-loop; do
        prints "$way +passed"
    done
}
wrapper=()

# Several pieces in either way of cutting, and a last one that is no multiple of 4.
in_pieces=$((2 ** 22 + 7))

test_sanitized() {
    every_way_passes 4099 --sanitize
    prints 'say nothing about a GPU'
    never speed-up
}

test_slow_in_pieces() {
    every_way_passes $in_pieces
    every_way_passes $((2 ** 19 + 1)) --sanitize
}

test_gpu() {
    needs_gpu
    every_way_passes 3
    every_way_passes $in_pieces
}

test_gpu_compute_sanitizer() {
    needs_gpu
    PATH+=:${CUDACXX%/*}
    needs compute-sanitizer
    for tool in memcheck racecheck synccheck initcheck; do
        wrapper=(compute-sanitizer --tool "$tool" --error-exitcode 9 --kernel-name kns=add_)
        every_way_passes $((2 ** 19 + 7))
        prints 'SUMMARY: 0 (errors|hazards)'
    done
}
