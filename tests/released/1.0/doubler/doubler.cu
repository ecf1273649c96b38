// An example as version 1.0 had them: the kernels and the harness in NAME.cu.
#include "common/book.h"
#include "common/demo.cuh"

struct Job {
    const int *in;
    int *out;
    size_t n;
    int factor;
};

static __global__ void scale(const int *in, int *out, size_t n, int factor) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = in[i] * factor;
}

static void launch_tuned(Job *job) {
    scale<<<blocks_for(job->n, 128), 128>>>(job->in, job->out, job->n, job->factor);
}

static void launch_no_guard(Job *job) {
    scale<<<blocks_for(job->n, 128), 128>>>(job->in, job->out, SIZE_MAX, job->factor);
}

#include "exercise.cuh"

static const DemoKernel kernels[] = {
    {"tuned", launch_tuned, "one thread for each element"},
    {"no-guard", launch_no_guard, "runs past the end", DEMO_DANGEROUS_PITFALL},
    {"mine", launch_mine, "yours", DEMO_EXERCISE},
    {},
};

static long long factor = 2;
static const DemoOption options[] = {{"factor", DEMO_WHOLE, &factor, "the multiplier", 0, 9}, {}};
static const Demo demo = {"doubler", "Scales an array.", DEMO_ARRAY, 100, 1000, kernels, options};

int main(int argc, char **argv) {
    const DemoSettings *settings = demo_start(&demo, argc, argv);
    demo_reserve(3 * sizeof(int), 2 * sizeof(int));
    const size_t n = settings->count, bytes = n * sizeof(int);
    demo_work(DEMO_BYTES, 2.0 * (double)bytes, "each element moves 8 bytes");

    int *out = (int *)demo_malloc(bytes), *expected = (int *)demo_malloc(bytes), *in, *guarded;
    for (size_t i = 0; i < n; i++) {
        out[i] = (int)(demo_random_bits(i) % 1000);
        expected[i] = out[i] * (int)factor;
    }
    HANDLE_ERROR(cudaMalloc(&in, bytes));
    HANDLE_ERROR(cudaMalloc(&guarded, demo_with_guards(bytes)));
    HANDLE_ERROR(cudaMemcpy(in, out, bytes, cudaMemcpyHostToDevice));
    Job job = {in, (int *)demo_watch_output(guarded, out, bytes), n, (int)factor};

    while (const DemoKernel *kernel = demo_next_kernel()) {
        kernel->launch(&job);
        HANDLE_ERROR(cudaMemcpy(out, job.out, bytes, cudaMemcpyDeviceToHost));
        demo_check_ints(out, expected, n);
        demo_time(&job);
    }
    HANDLE_ERROR(cudaFree(in));
    HANDLE_ERROR(cudaFree(guarded));
    free(out);
    free(expected);
    return demo_finish();
}
