// Runs, checks and times the steps of kernels.cuh. This becomes build/bin/dot_product.
// To learn CUDA, read dot_product.cu instead.
#include "kernels.cuh"
#include "reference.cuh"
#include "tuned.cuh"

#include "exercise.cuh" // after the steps, whose helpers it may use

static const DemoKernel kernels[] = {
    {"shared", launch_shared, "at most 32 blocks, each with a halving tree in shared memory"},
    {"shuffle", launch_shuffle, "a grid that fills the GPU, and warp shuffles"},
    {"tuned", launch_tuned, "16-byte loads, compensated sums, and the last block adds up"},
    {"divergent-barrier", launch_divergent, "the barrier is inside the if", DEMO_DANGEROUS_PITFALL},
    {"mine", launch_mine, "yours, in exercise.cuh", DEMO_EXERCISE},
    {},
};

static const Demo demo = {
    "dot_product", "Sums the products of two arrays.", DEMO_ARRAY, 33 << 10, 1 << 28, kernels};

int main(int argc, char **argv) {
    const DemoSettings *settings = demo_start(&demo, argc, argv);
    demo_reserve(2 * sizeof(float), 2 * sizeof(float));
    const size_t n = settings->count, bytes = n * sizeof(float);
    demo_work(DEMO_BYTES, 2.0 * (double)bytes, "each multiply-add reads 8 bytes");

    float *a = (float *)demo_malloc(bytes), *b = (float *)demo_malloc(bytes);
#pragma omp parallel for
    for (size_t i = 0; i < n; i++) {
        a[i] = settings->random ? demo_random_float(2 * i) : (float)i;
        b[i] = settings->random ? demo_random_float(2 * i + 1) : (float)i;
    }
    const double expected = dot_on_cpu(a, b, n);

    float *device_a, *device_b;
    Sums sums, *guarded_sums;
    HANDLE_ERROR(cudaMalloc(&device_a, bytes));
    HANDLE_ERROR(cudaMalloc(&device_b, bytes));
    HANDLE_ERROR(cudaMalloc(&guarded_sums, demo_with_guards(sizeof sums)));
    HANDLE_ERROR(cudaMemcpy(device_a, a, bytes, cudaMemcpyHostToDevice));
    HANDLE_ERROR(cudaMemcpy(device_b, b, bytes, cudaMemcpyHostToDevice));
    Sums *device_sums = (Sums *)demo_watch_output(guarded_sums, &sums, sizeof sums);

    while (const DemoKernel *kernel = demo_next_kernel()) {
        Job job = {
            device_a, device_b, device_sums, n, settings->multiprocessors, 0, roundings_with(n, 1)};
        kernel->launch(&job);
        HANDLE_ERROR(cudaMemcpy(&sums, device_sums, sizeof sums, cudaMemcpyDeviceToHost));
        const double result = add_up(&sums, min(job.blocks, MAX_BLOCKS));
        demo_check_sum(result, expected, job.roundings * FLT_EPSILON / 2);
        demo_time(&job);
    }

    HANDLE_ERROR(cudaFree(device_a));
    HANDLE_ERROR(cudaFree(device_b));
    HANDLE_ERROR(cudaFree(guarded_sums));
    free(a);
    free(b);
    return demo_finish();
}
