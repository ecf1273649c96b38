# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# Every kernel against its CPU reference, at the sizes where kernels go wrong.

# All but the pitfalls, the exercise and `managed`.
right_kernels() { "$1" --list | grep -vE '^managed | (pitfall|exercise): ' | cut -d' ' -f1 | paste -sd,; }

# all_pass EXAMPLE OPTION...: each kernel passes, or is skipped for one of the known reasons.
all_pass() {
    local kernels
    kernels=$(right_kernels "$1")
    expect 0 "${wrapper[@]}" "$@" --kernel "$kernels" --json
    prints "\"kind\": \"$LADDER_DEVICE\""
    prints '"kernel": "tuned", "status": "passed"'
    equal "$(grep -cE '"passed"|"skipped", "reason": "(a grid has|64 KiB|it cannot derive)' out)" "$(tr , '\n' <<<"$kernels" | wc -l)"
}

small_sizes() {
    local size sizes=(1 2 3 31 32 33 255 257 1057 8193 40009)
    draws_picture "$1" && sizes=(1x1 1x40 40x1 17x5 64x64 130x67 132x34)
    for size in "${sizes[@]}"; do
        all_pass "$@" --size "$size"
    done
    [[ $1 == ray_constant ]] || return 0
    all_pass "$@" --size 17x5 --spheres 1
    all_pass "$@" --size 17x5 --spheres 2340
    prints '"constant", "status": "passed"'
    all_pass "$@" --size 17x5 --spheres 2341
    prints '"constant", "status": "skipped", "reason": "64 KiB .* 2,340'
    all_pass "$@" --size 3x2 --spheres 100000
}

large_sizes() {
    local size sizes=(1000003) lighter=()
    draws_picture "$1" && sizes=(1000x1000 1023x769)
    [[ $1 != ray_constant || $LADDER_DEVICE == gpu ]] || lighter=(--spheres 20)
    all_pass "$1"
    for size in "${sizes[@]}"; do
        all_pass "$1" --size "$size" "${lighter[@]}"
    done
    [[ $1 != dot_product ]] || all_pass "$1" --size $((2 ** 24 + 3)) --seed 1 # the larger blocks
    [[ $1 != ray_constant ]] || all_pass "$1" --size 130x3 --spheres 100000
}

signed_fraction() { printf -v "$1" '%s0.%04d' "${signs[RANDOM % 2]}" $((RANDOM % 10000)); }

# A failure prints its command, which then reproduces it.
random_problems() {
    local round options signs=('' -) re im
    RANDOM=${LADDER_TEST_SEED:-2026}
    for ((round = 0; round < $2; round++)); do
        options=(--seed "$RANDOM" --size $((1 + RANDOM % 3000 * (round % 3 ? 1 : 11))))
        draws_picture "$1" && options[3]=$((1 + RANDOM % 150))x$((1 + RANDOM % 70))
        signed_fraction re
        signed_fraction im
        case $1 in
        julia)
            options+=(--c "$re,$im" --iterations $((1 + RANDOM % (round % 2 ? 16 : 300))) --scale "$((RANDOM % 3)).$((1 + RANDOM % 99))")
            ((round % 3)) || options+=(--center "$im,$re")
            ;;
        ripple) options+=(--tick $((RANDOM * RANDOM))) ;;
        ray_constant) options+=(--spheres $((1 + RANDOM % 300))) ;;
        dist_array) options+=(--ref "${re}e$((RANDOM % 9 - 4))") ;;
        esac
        all_pass "$1" "${options[@]}" "${@:3}"
    done
}

each_emulated() {
    small_sizes "$1"
    large_sizes "$1"
    random_problems "$1" 12
}

each_sanitized() {
    small_sizes "$1" --sanitize
    random_problems "$1" 3 --sanitize
}

each_gpu() {
    needs_gpu
    small_sizes "$1"
    large_sizes "$1"
    random_problems "$1" 4
}

# Past 2^31 elements, or 4 GB of picture, where a 32-bit index fails.
each_gpu_huge() {
    needs_gpu
    local options=(--size $((2 ** 31 + 1057)))
    draws_picture "$1" && options=(--size 32768x32768)
    [[ $1 != ray_constant ]] || options+=(--spheres 8)
    [[ $1 != julia ]] || options+=(--iterations 24)
    (all_pass "$1" "${options[@]}") && return
    ! grep -q 'is available' err || skip "$(<err)"
    return 1
}

each_gpu_compute_sanitizer() {
    local size=40009
    draws_picture "$1" && size=132x67
    under_compute_sanitizer all_pass "$1" --size $size
}

test_julia_in_odd_views() {
    local options
    for options in '--c 0,0' '--c -1,0' '--c -2,0' '--c 0,1' '--c 2,0 --iterations 2' '--c -900,0 --scale 40 --iterations 3' \
        '--c 1e6,1e6' '--center 1e6,-1e6 --scale 1e6' '--scale 1e-9' '--scale 3.2 --iterations '{1,2,5,6,7,13,14,15,22,23}; do
        # shellcheck disable=SC2086
        all_pass julia --size 61x40 $options
    done
}

# Pixels so small that discs can prove something, in pictures with whole strips and partial ones.
culls_only_black() {
    local options
    for options in '--iterations '{3,4,5,6,7,9,27,28,29} '--c 0,0' '--c 0,0 --iterations '{4,5,6}' --scale '{5,9,17} \
        '--c -2,0 --iterations 9' '--c 0.4,0.4 --iterations 25' \
        '--c 1.2,1.6 --iterations 5' '--c 0.26,0 --center 0.5,0 --iterations 30' '--center 1.52,-0.07 --scale 1e-4 --iterations 14'; do
        # shellcheck disable=SC2086
        expect 0 julia --kernel tuned --json --size 530x290 --scale 1.3 $options
    done
    for size in 255x9 256x16 257x17 511x24 512x7 769x41; do
        expect 0 julia --kernel tuned --json --size $size --scale 0.05 "$@"
        expect 0 julia --kernel tuned --json --size $size --scale 0.05 --center 0,0.6 "$@"
    done
}

test_julia_culls_only_black() { culls_only_black --sanitize; }
test_gpu_julia_culls_only_black() { needs_gpu && culls_only_black; }

# A GPU is never given this kernel: managed memory can take down a shared machine.
test_managed() {
    for size in 1 33 1057; do
        expect 0 dist_array --kernel managed --size $size
        prints 'managed +passed'
        expect 0 dist_array --kernel managed --size $size --sanitize
    done
    expect 2 dist_array --kernel managed --size $((2 ** 26 + 1))
    says 'at most 256 MiB'
}

test_pitfalls() {
    expect 1 vector_add --kernel no-guard --sanitize
    says "kernels.cuh:$(($(place_of "$root/vector_add/kernels.cuh" 'void add_no_guard' | cut -d: -f2) + 2)): error: out of bounds in global"
    says 'in kernel add_no_guard, block \(7,0,0\), thread \(104,0,0\)'
    expect 1 shared_sync --kernel no-barrier --sanitize
    says 'shared_sync/kernels.cuh:[0-9]+: error: race in shared memory'
    says 'reads at .*shared_sync/kernels.cuh:[0-9]+'
    expect 1 dot_product --kernel divergent-barrier --sanitize
    says 'dot_product/kernels.cuh:[0-9]+: error: divergent barrier'
    expect 1 dist_array --kernel host-pointer --sanitize
    says 'dist_array/kernels.cuh:[0-9]+: error: host pointer in a kernel'

    for pitfall in vector_add:no-guard dot_product:divergent-barrier dist_array:host-pointer; do
        expect 2 "${pitfall%:*}" --kernel "${pitfall#*:}"
        says 'add --sanitize'
    done
    expect 1 shared_sync --kernel no-barrier --output broken.png
    equal "$(picture size broken.png)" 512x512
}

# The emulator's memory follows the blocks that are running, not the grid.
test_memory_at_ten_times_the_size() {
    local small large
    [[ $(cache_value LADDER_ASAN) == OFF ]] || skip "AddressSanitizer has memory of its own"
    read -r _ small < <(LADDER_THREADS=2 measure shared_sync --json)
    read -r _ large < <(LADDER_THREADS=2 measure shared_sync --json --size 5120x512)
    within $((large - small)) $((9 * 3 * 1024 - 3000)) $((9 * 3 * 1024 + 3000)) # three more copies of 9 MiB

    read -r _ small < <(measure ripple --size 256 --frames 2 --output short.png)
    read -r _ large < <(measure ripple --size 256 --frames 200 --output long.png)
    within $((large - small)) -2000 2000
}
