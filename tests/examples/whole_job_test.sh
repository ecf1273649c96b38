# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# vector_add's ways from host memory to host memory, which only --bench runs.

# every_way_passes SIZE [OPTION...]
every_way_passes() {
    expect 0 "${wrapper[@]}" vector_add --bench --size "$@"
    for way in upload-alone copies-alone pageable pinned streams overlapped cpu-loop; do
        prints "$way +passed"
    done
}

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
    under_compute_sanitizer every_way_passes $((2 ** 19 + 7))
}
