# shellcheck shell=bash disable=SC2154 # harness.sh and sums.sh set the variables
# Honest answers pass in any style, and the instructor's rules decide the rest.

# shellcheck source=tests/grading/sums.sh
. "$tests/grading/sums.sh"

trials=('[result]' 'tolerance = 0.01' 'trial = n=1' 'trial = n={3000-4000}')
put='__global__ void put(float *total, double value) { *total = value; }'
by_thrust='float s = thrust::reduce(thrust::device, x, x + n); cudaMemcpy(total, &s, 4, cudaMemcpyHostToDevice);'
thrust=$'#include <thrust/execution_policy.h>\n#include <thrust/reduce.h>'

host_finishes() {
    sums as_the_book "$1" 'float s = on_host(block_sums(x, n), (n + 63) / 64); cudaMemcpy(total, &s, 4, cudaMemcpyHostToDevice);'
    sums host_adds_all "$2" 'float *same; cudaMalloc(&same, 4 * n); copy<<<n, 1>>>(x, same); put<<<1, 1>>>(total, on_host(same, n));' \
        "$put __global__ void copy(const float *x, float *y) { y[blockIdx.x] = x[blockIdx.x]; }"
}

test_slow_honest_sums_pass_by_default() {
    sum_task "${trials[@]}"
    student files/include/Blocks-1.cuh '' <<<"$blocks"
    student files/src/passes.cu '' <<<$'#include "..\\include\\blocks.cuh"\n'"void demo_run(const float *x, float *total, int n) { $in_two }"
    student files/src/old.cu '' <<<"$head { typo }"
    student files/src/sum.cu 'passed.*"class/files/src/old.cu"' <<<"void demo_run(const float *, float *, int);
        $head { if (n == 1) cudaMemcpy(total, x, 4, cudaMemcpyDeviceToDevice); else demo_run(x, total, n); }"
    student in_starter/sum.cu '' <<<"// by a student"$'\n'"$head {}"
    student in_starter/starter.cu passed <<<"__global__ void add(const float *x, float *total) {
        asm volatile(\"red.global.add.f32 [%0], %1;\" :: \"l\"(total), \"f\"(x[blockIdx.x])); }
        $head { cudaMemset(total, 0, 4); add<<<n, 1>>>(x, total); }"
    local all='float s = 0; for (int i = 0; i < n; i++) s += x[i];'
    sums one_stores 'all repeat the same work' 'all<<<2, 32>>>(x, total, n);' \
        "__global__ void all(const float *x, float *total, int n) { $all if (threadIdx.x + blockIdx.x == 0) *total = s; }"
    sums each_adds 'all repeat the same work' 'cudaMemset(total, 0, 4); all<<<1, 32>>>(x, total, n);' \
        "__global__ void all(const float *x, float *total, int n) { $all atomicAdd(total, s / 32); }"
    host_finishes 'kernels must do all of it' 'host computed the result'
    mark_class 1 --assignment task
}

test_slow_the_instructor_allows_more_or_less() {
    sum_task "${trials[@]}" '[rules]' 'host_may_finish = ceil(n / 32)' 'libraries = Thrust'
    host_finishes passed 'finished the result from [0-9]{4} values, and may take up to'
    sums multiplies 'sum.cu:[0-9]+: this assignment does not allow cublas' 'cublasHandle_t handle;'
    [[ ! -d /usr/include/thrust ]] || sums by_thrust passed "$by_thrust" "$thrust"
    mark_class 1 --assignment task
}

# The columns after the status are the result, the goal, the reason, the two groups and the finding.
test_slow_groups_penalties_and_hidden_goals() {
    sum_task '[result one block]' 'points = 2' 'tolerance = 0.01' 'trial = n=50' '[result many]' 'points = 5' 'trial = n={200-300}' \
        '[goal few atomics]' 'points = 3' 'trial = n=640' 'need = same_address_atomics <= n / 32' 'need = launches <= 2' \
        '[finding race]' 'cost = 1.5'
    printf '%s\n' '[result many]' 'trial = n=3137' '[goal few atomics]' 'trial = n={3101-3199}' >task/hidden.ini
    local atomic='__global__ void add(const float *x, float *total) { atomicAdd(total, x[blockIdx.x]); }'
    sums right '10,10,passed,7,3,"",2,5,0' "$in_two"
    sums small '2,10,failed,2,0,.*,2,0,0' 'add_blocks<<<1, 64>>>(x, total, n);'
    sums up_to_999 '2,10,failed,2,0,.*,2,0,0' "if (n > 999) fprintf(stderr, \"%d\", n), exit(1); $in_two" '#include <cstdio>'
    sums knows_the_goal '7,10,passed,7,0' "if (n == 640) { $in_two return; } cudaMemset(total, 0, 4); add<<<n, 1>>>(x, total);" "$atomic"
    sums races '5.5,10,passed,7,0,"",2,5,-1.5' "race<<<1, 64>>>(total); $in_two" '__global__ void race(float *total) { *total = threadIdx.x; }'
    mark_class 1 --assignment task --feedback pages --gradescope 'pages/{student}.json'
    grep -q 'but fails a hidden one' pages/up_to_999.html
    grep -q 'but not in a hidden one' pages/knows_the_goal.html
    grep -q 'error: race in global memory' pages/races.html
    ! grep -rE 'n=31[0-9]{2}|3137' pages || fail "a hidden trial is shown"
}

test_slow_the_host_may_set_up_a_result() {
    local head='(const int *in, int *out, int n)' even='if (in[i] % 2 == 0) out[i] = in[i] / 2;'
    mkdir task
    printf '%s\n' 'answer = halve.cu' '[result]' 'trial = n=300 keep=0' 'trial = n=300 keep=1' >task/assignment.ini
    echo "void halve$head { for (int i = 0; i < n; i++) { out[i] = in[0] > 0 ? in[i] : 12345; $even } }" >task/reference.cu
    echo '#include "common/trial.h"'$'\n'"void halve$head;"' int main(int argc, char **argv) {
        trial_start(argc, argv, TRIAL_ON_HOST);
        const int n = trial_int("n"), sign = trial_int("keep") ? 1 : -1, *in = trial_input<int>(n, 50 * sign, 50 * sign + 40);
        halve(in, trial_output<int>("out", n), n);
        return trial_finish(); }' >task/trial.cu
    student sets_up/halve.cu passed <<<"__global__ void k$head { int i = threadIdx.x; $even }
        void halve$head { int *both; cudaMalloc(&both, 8 * n);
            for (int i = 0; i < n; i++) out[i] = in[0] > 0 ? in[i] : 12345;
            cudaMemcpy(both, in, 4 * n, cudaMemcpyHostToDevice), cudaMemcpy(both + n, out, 4 * n, cudaMemcpyHostToDevice);
            k<<<1, n>>>(both, both + n, n);
            cudaMemcpy(out, both + n, 4 * n, cudaMemcpyDeviceToHost); }"
    mark_class 0 --assignment task
}

# Any order will do for the compaction, and a double cannot hold the large numbers.
test_slow_a_checker_and_wide_and_narrow_outputs() {
    local head='(const half *x, __nv_bfloat16 *halved, long long *large, int *positive, int *count, int n)'
    local headers=$'#include <cuda_bf16.h>\n#include <cuda_fp16.h>'
    local each='halved[i] = (float)x[i] / 2; large[i] = (1LL << 60) + i;'
    mkdir task
    printf '%s\n' 'answer = work.cu' '[result]' 'trial = n=301' >task/assignment.ini
    echo "$headers
        void work$head { *count = 0; for (int i = 0; i < n; i++) { $each if ((float)x[i] > 0) positive[(*count)++] = i; } }" >task/reference.cu
    echo "#include <algorithm>
        #include <vector>
        #include \"common/trial.h\"
        void work$head;"'
        int main(int argc, char **argv) {
            trial_start(argc, argv, TRIAL_ON_DEVICE);
            const int n = trial_int("n");
            const half *x = trial_input<half>(n, -9, 9);
            __nv_bfloat16 *halved = trial_output<__nv_bfloat16>("halved", n);
            long long *large = trial_output<long long>("large", n);
            int *positive = trial_output<int>("positive", n), *count = trial_output<int>("count", 1);
            work(x, halved, large, positive, count, n);
            if (const int *got = trial_to_check(positive))
                if (!std::is_permutation(got, got + *count, positive)) trial_reject("%s are not the positive ones", "those");
            return trial_finish();
        }' >task/trial.cu
    echo "$headers
        __global__ void k$head { int i = n - 1 - threadIdx.x; $each if ((float)x[i] > 0) positive[atomicAdd(count, 1)] = i; }
        void work$head { cudaMemset(count, 0, 4); k<<<1, n>>>(x, halved, large, positive, count, n); }" >right.cu
    student right/work.cu passed <right.cu
    student shifted/work.cu 'those are not the positive ones' < <(changed right.cu 's/1)\] = i/&+1/')
    student rounds/work.cu 'large: [0-9]+ of 301 elements differ' < <(changed right.cu 's/1LL << 60/0x1p60/')
    student thirds/work.cu 'halved: [0-9]+ of 301 elements differ' < <(changed right.cu 's,/ 2,/ 2.02f,')
    mark_class 1 --assignment task
}
