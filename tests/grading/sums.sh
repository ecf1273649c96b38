# shellcheck shell=bash disable=SC2154,SC2034 # harness.sh sets variables, and the tests read these
# An assignment in ./task that asks for a sum, and the pieces of its answers.

# shellcheck source=tests/grading/students.sh
. "$tests/grading/students.sh"

blocks='#include <vector>
__global__ void add_blocks(const float *x, float *sums, int n) {
    __shared__ float part[64];
    const int i = blockIdx.x * 64 + threadIdx.x;
    part[threadIdx.x] = i < n ? x[i] : 0;
    for (int gap = 32; gap > 0; gap /= 2) {
        __syncthreads();
        if (threadIdx.x < gap) part[threadIdx.x] += part[threadIdx.x + gap];
    }
    if (threadIdx.x == 0) sums[blockIdx.x] = part[0];
}
static float *block_sums(const float *x, int n) {
    float *sums;
    cudaMalloc(&sums, (n + 63) / 64 * sizeof(float));
    add_blocks<<<(n + 63) / 64, 64>>>(x, sums, n);
    return sums;
}
static inline double on_host(const float *x, int n) {
    std::vector<float> copy(n);
    cudaMemcpy(copy.data(), x, n * sizeof(float), cudaMemcpyDeviceToHost);
    double total = 0;
    for (float each : copy) total += each;
    return total;
}'
head='void sum(const float *x, float *total, int n)'
in_two='add_blocks<<<1, 64>>>(block_sums(x, n), total, (n + 63) / 64);'

# sum_task LINE...: the rest of assignment.ini.
sum_task() {
    mkdir -p task
    printf '%s\n' 'format = 2' 'title = A sum' 'answer = sum.cu' "$@" >task/assignment.ini
    echo "$head {}" >task/starter.cu
    echo "$head { double s = 0; for (int i = 0; i < n; i++) s += x[i]; *total = s; }" >task/reference.cu
    printf '%s\n' '#include "common/trial.h"' "$head;" 'int main(int argc, char **argv) {
        trial_start(argc, argv, TRIAL_ON_DEVICE);
        const int n = trial_int("n");
        const float *x = trial_input<float>(n, 0, 1);
        sum(x, trial_output<float>("total", 1), n);
        return trial_finish(); }' >task/trial.cu
}

# sums NAME PATTERN STATEMENTS [DEFINITIONS]
sums() { student "$1/sum.cu" "$2" <<<"$blocks"$'\n'"${4:-}"$'\n'"$head { $3 }"; }
