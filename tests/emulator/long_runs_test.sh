# shellcheck shell=bash disable=SC2154 # harness.sh sets the variables
# Launches that are skipped, and launches that would take too long.

test_random_programs_give_the_same_when_launches_are_skipped() {
    compile cpu,sanitize "$tests/emulator/repeats.cu"
    local seed checks skipping=0
    for seed in {1..40}; do
        for checks in '' 0; do
            LADDER_SANITIZE=$checks LADDER_SKIP=0 expect 0 ./program "$seed"
            never 'skipped|warning'
            mv out everything
            LADDER_SANITIZE=$checks LADDER_SKIP=1 expect 0 ./program "$seed"
            never warning
            cmp out everything || fail "seed $seed"
            ! grep -q skipped err || ((++skipping))
        done
    done
    within $skipping 70 80
}

test_a_timing_loop_runs_twice_and_events_count_the_rest() {
    cat >loop.cu <<'END'
#include <chrono>
#include <cstdio>
__global__ void slow(unsigned *out, bool watches_clock) {
    unsigned state = blockIdx.x;
    for (int i = 0; i < 200000; i++) state = state * state + 12345;
    out[blockIdx.x] = watches_clock && clock64() < 0 ? 0 : state;
}
int main(int argc, char **) {
    unsigned *out;
    cudaEvent_t start, stop;
    float events;
    cudaMalloc(&out, 64 * sizeof *out), cudaEventCreate(&start), cudaEventCreate(&stop);
    const auto before = std::chrono::steady_clock::now();
    cudaEventRecord(start);
    for (int i = 0; i < 10; i++) slow<<<64, 1>>>(out, argc > 1);
    cudaEventRecord(stop), cudaEventSynchronize(stop), cudaEventElapsedTime(&events, start, stop);
    const std::chrono::duration<float, std::milli> host = std::chrono::steady_clock::now() - before;
    puts(events > host.count() ? "events count more" : "they agree");
    cudaFree(out);
}
END
    compile cpu,sanitize loop.cu
    LADDER_SANITIZE=0 LADDER_THREADS=1 expect 0 ./program
    says '^program: skipped 8 launches of slow that would have changed nothing'
    prints_only 'events count more'
    export LADDER_SKIP=1
    expect 0 ./program clock
    never skipped
    prints_only 'they agree'
    LADDER_SANITIZE=1 expect 0 ./program
    never skipped
    LADDER_PROFILE=1 expect 0 ./program
    never skipped
    LADDER_SKIP=yes expect 2 ./program
    says "LADDER_SKIP: 'yes' is not accepted"
}

test_a_launch_that_would_take_hours_says_so_with_a_smaller_size() {
    cat >long.cu <<'END'
#include <cstdlib>
__device__ unsigned out;
__global__ void churn(long steps) {
    unsigned state = blockIdx.x;
    for (long i = 0; i < steps; i++) state = state * state + 12345;
    if (state == 1) out = 1;
}
int main(int, char **argv) { churn<<<dim3(60000, 60000), 1>>>(atol(argv[1])); }
END
    compile cpu,sanitize long.cu
    ./program 10000 2>short_blocks &
    LADDER_SANITIZE=0 ./program 1000000000000 2>long_blocks &
    eventually grep -qE 'churn, launched at long.cu:8, will take about [0-9]+ hours. A grid of \(([0-9]+),\1,1\) blocks, 1/[0-9]+ of this one, would take 10 s' short_blocks
    eventually grep -qE 'churn, launched at long.cu:8, will take over [0-9]+ hours. No block has ended' long_blocks
}
