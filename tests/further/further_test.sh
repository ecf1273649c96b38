# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# The further lessons, at the sizes that each one declares.

kernels_of() { "$1" --list | grep "${@:2}" | cut -d' ' -f1; }

# all_pass LESSON OPTION...
all_pass() {
    local kernels
    kernels=$(kernels_of "$1" -vE ' (pitfall|exercise): ')
    expect 0 "${wrapper[@]}" "$@" --kernel "${kernels//$'\n'/,}" --json
    prints "\"kind\": \"$LADDER_DEVICE\""
    equal "$(grep -cE '"passed"|"skipped", "reason": "a texture holds' out)" "$(wc -l <<<"$kernels")"
}

at_its_sizes() {
    local size sizes seed=0
    read -r -a sizes < <("$1" --trials)
    within ${#sizes[@]} 5 99
    for size in "${sizes[@]}"; do
        all_pass "$@" --size "$size" --seed $((++seed))
    done
}

further_emulated() {
    all_pass "$1"
    at_its_sizes "$1"
    at_its_sizes "$1" --sanitize
}

further_gpu() {
    needs_gpu
    all_pass "$1"
    at_its_sizes "$1"
}

further_gpu_huge() {
    needs_gpu
    (all_pass "$1" --size "$("$1" --trials | tail -n 1)") && return
    ! grep -q 'is available' err || skip "$(<err)"
    return 1
}

further_gpu_compute_sanitizer() {
    local sizes
    read -r -a sizes < <("$1" --trials)
    under_compute_sanitizer all_pass "$1" --size "${sizes[-2]}"
}

further_refuses_bad_sizes() {
    for size in 0 -1 2x2x2x2 3x 600000x1x1 2^40; do
        expect 2 "$1" --size "$size"
        says 'size'
    done
    expect 2 bash -c "ulimit -v 2000000; $1 --size $("$1" --trials | tail -n 1)"
    says 'is available'
}

further_pitfalls_are_diagnosed() {
    local kernel count=0
    for kernel in $(kernels_of "$1" ' pitfall: '); do
        expect 2 "$1" --kernel "$kernel"
        says 'add --sanitize'
        expect 1 "$1" --kernel "$kernel" --sanitize --json
        says "further/$1/[a-z]+\.cuh:[0-9]+: error: (race in|read of unwritten|the host did not wait)"
        count=$((count + 1))
    done
    within $count 1 9
}

declare -A breakage=(
    [transpose]='s/= tile\[x\]\[y\]/= tile[y][y]/'
    [histogram]='s/own\[data\[i\]\], 1/own[data[i] \/ 2], 1/'
    [heat]='s/= next_temperature(before, x, y)/= next_temperature(before, y, x)/'
    [matmul]='s/sum += a_tile/sum -= a_tile/'
    [scan]='s/gap < THREADS;/gap < THREADS \/ 2;/'
    [streams]='s/if (i < n) c/if (i < n - 1) c/'
)

runs_alone() {
    export LADDER_FRAMES=2
    cp "$root/further/$1/$1.cu" copy.cu
    within "$(wc -l <copy.cu)" 30 119
    compile "$2" copy.cu
    expect 0 ./program
    prints '^0 of [0-9]+ [a-z]+ differ'
    never '\.cu:[0-9]'
}

further_slow_standalone() { runs_alone "$1" cpu,sanitize; }
further_gpu_standalone() { needs_gpu && runs_alone "$1" gpu; }

further_slow_broken_standalone_fails() {
    sed "${breakage[$1]}" "$root/further/$1/$1.cu" >broken.cu
    compile cpu broken.cu
    expect 1 ./program
    prints '^[1-9][0-9]* of [0-9]+ [a-z]+ differ'
}

further_untouched_exercise() {
    ! grep -q '<<<\|(mine' <(grep -v '^//' "$root/further/$1/exercise.cuh") || skip "this exercise has been started"
    expect 1 "$1" --kernel mine --json
    says "Write your kernel .* in further/$1/exercise.cuh"
}

test_slow_worked_answers_pass_and_wrong_ones_fail() {
    expect 0 bash "$root/scripts/grade.sh" --answers "$tests/further/answers" --timeout 200 "${further[@]}"
    mkdir wrong
    for lesson in "${further[@]}"; do
        sed -E '/__syncthreads|cudaStreamWaitEvent|below = own/d' "$tests/further/answers/$lesson.cuh" >"wrong/$lesson.cuh"
    done
    CUDACXX=none expect 1 bash "$root/scripts/grade.sh" --answers wrong --timeout 200 "${further[@]}"
    prints "^0 of ${#further[@]} passed"
    never 'does not compile'
}

test_run_takes_one_or_all() {
    expect 0 "$root/run" --no-install further --size 9
    prints "All ${#further[@]} examples agree"
    expect 0 "$root/run" --no-install matmul --size 2x3x4 --json
    prints '"size": \[2, 3, 4\]'
}

test_histogram_of_one_value() { all_pass histogram --same --size 40000 --sanitize; }

# More tiles than one warp can look back at.
test_a_long_scan() { expect 0 scan --kernel tuned --size 1200001 --seed 1; }
