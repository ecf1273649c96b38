# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# What tensor_cores and attention need beyond the tests of every further lesson.

passes() { for kernel; do prints "\"$kernel\", \"status\": \"passed\""; done; }

test_the_emulator_runs_every_step() {
    expect 0 tensor_cores --size 9 --json
    passes ldmatrix mma tma wgmma producer persistent multicast epilogue split tuned
    expect 0 attention --size 9 --json
    passes gemms prefetched mma wgmma overlapped persistent tuned
    prints '"size": \[1, 2, 9, 64\]'
}

# More parts of C than there are clusters, and more turns than stages.
test_blocks_that_stay() {
    expect 0 tensor_cores --kernel persistent,epilogue --size 300x1288x200 --sanitize
    expect 0 attention --kernel persistent --size 1x13x260x64 --causal --sanitize
}

causal_and_long() {
    local size
    for size in 1 3x3x5x128 1x1x128x64 1x1x129x128 1x1x400x64; do
        expect 0 attention --size $size --causal --kernel "$@"
    done
    expect 0 attention --size 1x1x400x128 --kernel "$@"
}
test_causal_and_long() { causal_and_long scores,online,gemms,mma,wgmma,overlapped,persistent,tuned; }
test_slow_causal_and_long_under_the_sanitizer() { causal_and_long online,gemms,mma,wgmma,overlapped,persistent,tuned --sanitize; }
test_gpu_causal_and_long() { needs_gpu && causal_and_long scores,online,gemms,mma,wgmma,overlapped,persistent,tuned; }

test_gpu_huge_length_needs_no_matrix_of_scores() {
    needs_gpu
    expect 0 attention --size 1x1x140000x64 --kernel scores,tuned --causal --json
    prints '"skipped", "reason": "its matrix of scores needs 73.0 GiB'
    passes tuned
}

test_other_widths_are_refused() {
    expect 2 attention --size 1x1x8x96
    says 'give 64 or 128'
    expect 2 attention --size 500000x500000x500000x128
    says 'elements in all'
}

test_slow_a_mask_one_place_off_is_caught() {
    cp "$root"/further/attention/*.cu* .
    # Only for late queries, where one key among many matters least.
    sed -i 's/if (piece \* 8 >= seen)/if (piece * 8 >= seen + (top + row_of_sum(i) >= 100) * SHIFT)/' tensor.cuh
    for shift in 1 -1; do
        expect 0 ladder-cc --builds cpu -w -DSHIFT=$shift ladder.cu -o program
        expect 1 ./program --kernel mma,tuned --size 120 --causal
        says 'mma is wrong'
        says 'tuned is wrong'
    done
    expect 1 ./program --kernel tuned --size 120
}

# older_card LESSON BUILDS ARCHITECTURE
older_card() {
    expect 0 ladder-cc --builds "$2" -arch="$3" -w "$root/further/$1/ladder.cu" -o program
    expect 0 ./program --size 140 --json
    passes tuned
    prints '"wgmma", "status": "skipped", "reason": "it needs an H100'
}

test_slow_an_older_card_skips_steps() {
    for lesson in tensor_cores attention; do
        older_card $lesson cpu sm_80
        passes mma
    done
}

# A newer GPU runs the T4's code, from its PTX.
test_gpu_code_for_a_t4() {
    needs_gpu
    for lesson in tensor_cores attention; do
        older_card $lesson gpu compute_75
        prints '"mma", "status": "skipped"'
    done
    expect 0 ladder-cc --builds gpu -arch=compute_75 -w "$root/further/gpt2/ladder.cu" -o program
    expect 0 ./program --size 300 --json
    passes tuned
}
