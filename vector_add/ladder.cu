// Runs, checks and times the steps of kernels.cuh. This becomes build/bin/vector_add.
// To learn CUDA, read vector_add.cu instead.
#include "kernels.cuh"
#include "reference.cuh"
#include "tuned.cuh"

#include "exercise.cuh" // after the steps, whose helpers it may use
#include "indices.cuh"
#include "whole_job.cuh"

static const DemoKernel kernels[] = {
    {"blocks", launch_blocks, "one block of one thread for each element"},
    {"threads", launch_threads, "blocks of 128 threads, and a guard for the last"},
    {"grid-stride", launch_grid_stride, "128 blocks of 128 threads, looping over the data"},
    {"wide", launch_wide, "16-byte loads and stores"},
    {"tuned", launch_tuned, "asynchronous copies of a whole tile, and then its stores"},
    {"no-guard", launch_no_guard, "the last block runs past the end", DEMO_DANGEROUS_PITFALL, 1000},
    {"mine", launch_mine, "yours, in exercise.cuh", DEMO_EXERCISE},
    {},
};

static bool print, indices;
static const DemoOption options[] = {
    {"print", DEMO_FLAG, &print, "list each a + b = c"},
    {"indices", DEMO_FLAG, &indices, "show which thread writes which element, and stop"},
    {},
};

static const Demo demo = {
    "vector_add", "Adds two arrays of integers.", DEMO_ARRAY, 33 << 10, 1 << 28, kernels, options};

int main(int argc, char **argv) {
    const DemoSettings *settings = demo_start(&demo, argc, argv);
    if (settings->json && (print || indices))
        demo_refuse("--json cannot go with --print or --indices");
    if (print && settings->count > INT_MAX) demo_refuse("--print lists under 2^31 elements");
    if (indices) return show_indices(settings->device_name);
    demo_reserve(4 * sizeof(int), 3 * sizeof(int));
    const size_t n = settings->count, bytes = n * sizeof(int);
    if (n > INT_MAX) demo_skip("blocks", "a grid has at most 2^31 - 1 blocks in x");
    demo_work(DEMO_BYTES, 3.0 * (double)bytes, "each addition moves 12 bytes");

    int *a = (int *)demo_malloc(bytes), *b = (int *)demo_malloc(bytes);
    int *c = (int *)demo_malloc(bytes), *expected = (int *)demo_malloc(bytes);
#pragma omp parallel for
    for (size_t i = 0; i < n; i++) {
        a[i] = (int)(settings->random ? demo_random_bits(2 * i) : -i);
        b[i] = (int)(settings->random ? demo_random_bits(2 * i + 1) : i * i);
    }
    add_on_cpu(a, b, expected, n);

    int *device_a, *device_b, *guarded_c;
    HANDLE_ERROR(cudaMalloc(&device_a, bytes));
    HANDLE_ERROR(cudaMalloc(&device_b, bytes));
    HANDLE_ERROR(cudaMalloc(&guarded_c, demo_with_guards(bytes)));
    HANDLE_ERROR(cudaMemcpy(device_a, a, bytes, cudaMemcpyHostToDevice));
    HANDLE_ERROR(cudaMemcpy(device_b, b, bytes, cudaMemcpyHostToDevice));
    Job job = {device_a, device_b, (int *)demo_watch_output(guarded_c, c, bytes), n};

    while (const DemoKernel *kernel = demo_next_kernel()) {
        kernel->launch(&job);
        HANDLE_ERROR(cudaMemcpy(c, job.c, bytes, cudaMemcpyDeviceToHost));
        demo_check_ints(c, expected, n);
        demo_time(&job);
    }
    for (size_t i = 0; print && i < n; i++)
        printf("%d + %d = %d\n", a[i], b[i], c[i]);
    if (settings->bench) time_whole_job(job, {a, b, c}, expected);

    HANDLE_ERROR(cudaFree(device_a));
    HANDLE_ERROR(cudaFree(device_b));
    HANDLE_ERROR(cudaFree(guarded_c));
    free(a);
    free(b);
    free(c);
    free(expected);
    return demo_finish();
}
