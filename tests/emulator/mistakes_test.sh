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
    expect 0 ladder-cc --nvcc none -w "$source" "${@:2}" -o program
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
test_numbers() {
    [[ $(cache_value CMAKE_C_COMPILER) != *aarch64* && $(uname -m) == x86_64 ]] || skip "only x86-64 traps on a NaN"
    all_diagnosed numbers
}
test_hopper() { all_diagnosed hopper -arch=sm_90a -rdc=true; }
test_advice() { all_diagnosed advice; }
test_slow_thrust() {
    [[ -d /usr/include/thrust ]] || skip "Thrust is not installed"
    all_diagnosed thrust
}
test_slow_primitives() {
    [[ -d /usr/include/cub ]] || skip "CUB is not installed"
    all_diagnosed primitives
}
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

test_awkward_programs_print_what_a_gpu_prints() {
    compile cpu,sanitize "$tests/emulator/awkward.cu"
    for checks in '' 0 1; do
        LADDER_SANITIZE=$checks expect 0 ./program
        prints_only '128 2016 2000000 7'
        has_no_finding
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

test_a_warm_up_on_unwritten_memory_is_only_a_note() {
    cat >warm.cu <<'END'
__global__ void twice(const int *in, int *out) { *out = 2 * *in; }
int main(int argc, char **) {
    int *in, *out, value = 3;
    cudaMalloc(&in, 4), cudaMalloc(&out, 4);
    twice<<<1, 1>>>(in, out);
    cudaMemcpy(in, &value, 4, cudaMemcpyHostToDevice);
    if (argc > 1) twice<<<1, 1>>>(in, out);
    cudaMemcpy(&value, out, 4, cudaMemcpyDeviceToHost);
}
END
    compile cpu,sanitize warm.cu
    expect 0 ./program again
    says 'warm.cu:1: note: warm-up'
    never warning
    expect 0 ./program
    says 'warm.cu:1: warning: read of unwritten device memory'
}

test_a_long_block_names_its_loop() {
    cat >long.cu <<'END'
__global__ void churn(unsigned *out) {
    for (unsigned i = 1; i != 0; i += 2)
        for (int j = 0; j < 3; j++) *out = *out * 3 + i;
}
int main() { unsigned *out; cudaMalloc(&out, 4); cudaMemset(out, 0, 4); churn<<<1, 1>>>(out); }
END
    compile cpu,sanitize long.cu
    LADDER_SANITIZE=1 ./program 2>err &
    eventually grep -q 'in the loop at long.cu:2' err
}

test_a_raised_stack_limit_holds_with_checks() {
    cat >deep.cu <<'END'
__device__ int sum(int n) { volatile int own[16]; own[0] = n; return n ? sum(n - 1) + own[0] : 0; }
__global__ void show(int n) { printf("%d ", sum(n)); }
int main() { show<<<1, 1>>>(3); cudaDeviceSetLimit(cudaLimitStackSize, 256 << 10); show<<<1, 1>>>(2000); cudaDeviceSynchronize(); }
END
    compile cpu,sanitize deep.cu
    LADDER_SANITIZE=1 expect 0 ./program
    prints_only '6 2001000 '
}

test_a_copy_within_the_host_has_finished_when_it_returns() {
    echo 'int main() { int *a, *b; cudaMallocHost(&a, 4), cudaMallocHost(&b, 4), *a = 0;
          cudaMemcpyAsync(b, a, 4, cudaMemcpyHostToHost); return *b; }' >pinned.cu
    compile cpu,sanitize pinned.cu
    LADDER_SANITIZE=1 expect 0 ./program
    says_nothing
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

test_a_large_buffer_is_guarded_again_after_a_small_launch() {
    cat >slices.cu <<'END'
__global__ void mark(char *bytes, int count) { for (int i = 0; i < count; i++) bytes[i << 17] = 1; }
int main(int, char **argv) {
    char *buffer;
    cudaMalloc(&buffer, 8 << 20);
    mark<<<1, 1>>>(buffer, atoi(argv[1]));
    return buffer[1 << 17];
}
END
    compile cpu,sanitize slices.cu
    for count in 2 60; do
        LADDER_SANITIZE=1 expect 1 ./program $count
        says 'slices.cu:6: error: device pointer used on the host'
    done
}
