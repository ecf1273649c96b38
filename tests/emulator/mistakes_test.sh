# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# A program with no flag gets each diagnosis, its clean twin gets none, and the modes differ as promised.

has_no_finding() { ! grep -E '\.(cu|h):[0-9]+' err || fail "a false alarm"; }

diagnosed() {
    local source=$1 line=$2 name=$3 severity=$4 fault=${5% | *} advice=${5##* | } plain=0 strict=1
    [[ $severity != error ]] || plain=1
    [[ $severity != note ]] || strict=0
    expect 0 ./program "$name" clean
    has_no_finding
    LADDER_SANITIZE=1 expect 0 ./program "$name" clean
    has_no_finding
    expect $plain ./program "$name"
    says "$source:$line: $severity: $fault"
    says "$advice"
    equal "$(grep -cE "$source:$line: $severity: $fault" err)" 1
    LADDER_SANITIZE=1 expect $strict ./program "$name"
    says "$source:$line: (error|note): $fault"
}

# The comments in a file say what to expect: see mistakes/cases.h.
all_diagnosed() {
    local source=$tests/emulator/mistakes/$1.cu line name severity rest count=0
    expect 0 ladder-cc --nvcc none -w "$source" -o program
    while IFS=': ' read -r line name severity rest; do
        diagnosed "$1.cu" $((line + 1)) "$name" "$severity" "$rest"
        count=$((count + 1))
    done < <(grep -nE '// \w+: (note|warning|error): ' "$source" | sed 's, *// ,,')
    equal $count "$(grep -cE '^(KERNEL_)?CASE\(' "$source")"
}

test_waiting() { all_diagnosed waiting; }
test_unwritten() { all_diagnosed unwritten; }
test_host() { all_diagnosed host; }
test_kernels() { all_diagnosed kernels; }
test_features() { needs_cblas && all_diagnosed features; }
test_managed() { all_diagnosed managed; }

test_no_sanitize_is_the_plain_run() {
    expect 0 ladder-cc --nvcc none -w "$tests/emulator/mistakes/waiting.cu" -o program
    LADDER_SANITIZE=0 expect 0 ./program lost_printf
    prints_only hello
    says_nothing
    expect 0 ./program lost_printf
    prints_only ''
}

test_valid_programs_run_right() {
    expect 0 ladder-cc --nvcc none -w "$tests/emulator/valid.cu" -o program
    for checks in '' 0 1; do
        LADDER_SANITIZE=$checks expect 0 ./program
        prints_only 'sides 10, leader 37, shuffle 16, flag 7, grid 276, look-back 200, '
        says_nothing
    done
}

test_an_unwritten_value_that_is_dropped_is_only_for_sanitize() {
    cat >dropped.cu <<'END'
__global__ void k(int *out) {
    __shared__ int cells[32];
    if (threadIdx.x < 8) cells[threadIdx.x] = 1;
    const int own = cells[threadIdx.x];
    if (threadIdx.x < 8) out[threadIdx.x] = own;
}
int main() { int *out; cudaMalloc(&out, 32); k<<<1, 32>>>(out); }
END
    compile cpu,sanitize dropped.cu
    expect 0 ./program
    says_nothing
    LADDER_SANITIZE=1 expect 1 ./program
    says 'dropped.cu:4: error: read of unwritten shared memory'
}

test_slow_random_streams_agree_with_the_model() {
    compile cpu,sanitize "$tests/emulator/stream_orders.cu"
    local unordered=0
    for seed in {1..300}; do
        expect 0 ./program "$seed"
        if [[ $(<out) == ordered ]]; then
            [[ ! -s err ]] || fail "seed $seed is ordered, and has a finding"
        else
            grep -qE 'warning: (race between streams|the host did not wait)' err || fail "seed $seed has a race, and no finding"
            unordered=$((unordered + 1))
        fi
    done
    within $unordered 75 225
}

test_a_long_run_says_what_went_unchecked() {
    cat >long.cu <<'END'
__global__ void churn(unsigned *data, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int turn = 0; turn < 100; turn++) data[i] = data[i] * 3 + n;
}
int main() {
    unsigned *data;
    const int n = (1 << 22) - 1;
    cudaMalloc(&data, n * sizeof *data);
    cudaMemset(data, 0, n * sizeof *data);
    churn<<<(n + 255) / 256, 256>>>(data, n);
}
END
    compile cpu,sanitize long.cu
    expect 0 ./program
    says 'long.cu:3: warning: out of bounds in global memory'
    equal "$(grep -c 'unchecked.*--sanitize' err)" 1
}

test_freed_memory_is_used_again() {
    echo 'int main() { for (int i = 0; i < 2000000; i++) { void *p; if (cudaMalloc(&p, 64) || cudaFree(p)) return 1; } }' >pairs.cu
    compile cpu,sanitize pairs.cu
    LADDER_SANITIZE=1 expect 0 ./program
    says_nothing
}
