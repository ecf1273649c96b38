// dist_array with kernels that are wrong in the ways that a checker might miss.
#include "../../dist_array/ladder.cu"

enum Mistake { NOT_A_NUMBER, DROPS_TAIL, OFF_BY_ONE, OVERRUN, UNDERRUN, ONE_BIT };

template <Mistake mistake> __global__ void wrong(const float *x, float *out, int n, float point) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= (mistake == DROPS_TAIL ? n / 32 * 32 : n)) return;
    out[i] = fabsf(x[mistake == OFF_BY_ONE ? min(i + 1, n - 1) : i] - point);
    if (i != 5) return;
    if (mistake == NOT_A_NUMBER) out[i] = NAN;
    if (mistake == ONE_BIT) out[i] = nextafterf(out[i], 1);
    if (mistake == OVERRUN) out[n] = 0;
    if (mistake == UNDERRUN) out[-1] = 0;
}

template <Mistake mistake> void launch_wrong(Job *job) {
    wrong<mistake><<<blocks_for(job->n, 32), 32>>>(job->x, job->out, (int)job->n, job->ref);
}

static void launch_nothing(Job *) {}

static void launch_too_wide(Job *job) {
    distance<<<1, 2048>>>(job->x, job->out, job->n, job->ref);
}

static void launch_only_once(Job *job) {
    static int launches;
    if (launches++ == 0) launch_tuned(job);
}

static const DemoKernel wrong_kernels[] = {
    {"nothing", launch_nothing},        {"nan", launch_wrong<NOT_A_NUMBER>},
    {"tail", launch_wrong<DROPS_TAIL>}, {"off-by-one", launch_wrong<OFF_BY_ONE>},
    {"overrun", launch_wrong<OVERRUN>}, {"underrun", launch_wrong<UNDERRUN>},
    {"one-bit", launch_wrong<ONE_BIT>}, {"too-wide", launch_too_wide},
    {"only-once", launch_only_once},    {},
};

__attribute__((constructor)) static void add_wrong_kernels() {
    demo_add_kernels(wrong_kernels);
}
