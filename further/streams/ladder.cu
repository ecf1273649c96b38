// Runs, checks and times the steps of kernels.cuh. This becomes build/bin/streams.
// To learn CUDA, read streams.cu instead.
#include "kernels.cuh"
#include "setup.cuh"
#include "tuned.cuh"

struct Job : Transfer {};

#include "exercise.cuh" // after the steps, whose helpers it may use

static const DemoKernel kernels[] = {
    {"pageable", [](Job *job) { run_pageable(job); },
     "copy, add and copy back, from malloc's memory", DEMO_WITH_COPIES},
    {"pinned", [](Job *job) { run_pinned(job); }, "the same from pinned memory", DEMO_WITH_COPIES},
    {"streams", [](Job *job) { run_streams(job); }, "in pieces, on two streams", DEMO_WITH_COPIES},
    {"tuned", [](Job *job) { run_paced(job); }, "with the way back paced", DEMO_WITH_COPIES},
    {"no-wait", [](Job *job) { queue_pieces(job); }, "returns while the copies are still queued",
     DEMO_WITH_COPIES | DEMO_RACY_PITFALL},
    {"mine", launch_mine, "yours, in exercise.cuh", DEMO_WITH_COPIES | DEMO_EXERCISE},
    {},
};

static const Demo demo = {"streams",    "Adds two arrays, from host memory to host memory.",
                          DEMO_ARRAY,   1 << 18,
                          1 << 26,      kernels,
                          NULL,         "1 3 257 4099 70001",
                          "2147484705", "further/streams"};

int main(int argc, char **argv) {
    const DemoSettings *settings = demo_start(&demo, argc, argv);
    demo_reserve(7 * sizeof(int), 3 * sizeof(int));
    const size_t n = settings->count, bytes = n * sizeof(int);
    demo_work(DEMO_BYTES, 3.0 * (double)bytes, "each addition moves 12 bytes");

    Job job = {};
    job.n = n;
    job.pageable = {(int *)demo_malloc(bytes), (int *)demo_malloc(bytes),
                    (int *)demo_malloc(bytes)};
    int *expected = (int *)demo_malloc(bytes), *guarded_c;
#pragma omp parallel for
    for (size_t i = 0; i < n; i++) {
        const unsigned a = demo_random_bits(2 * i), b = demo_random_bits(2 * i + 1);
        job.pageable.a[i] = (int)a;
        job.pageable.b[i] = (int)b;
        expected[i] = (int)(a + b);
    }
    HANDLE_ERROR(cudaMalloc(&job.device.a, bytes));
    HANDLE_ERROR(cudaMalloc(&job.device.b, bytes));
    HANDLE_ERROR(cudaMalloc(&guarded_c, demo_with_guards(bytes)));
    job.device.c = (int *)demo_watch_output(guarded_c, job.pageable.c, bytes);
    set_up_transfer(&job);

    while (const DemoKernel *kernel = demo_next_kernel()) {
        run_afresh(kernel, &job, &job, kernel != &kernels[0]);
        demo_check_ints(job.pageable.c, expected, n);
        demo_time(&job);
    }

    tear_down_transfer(&job);
    HANDLE_ERROR(cudaFree(job.device.a));
    HANDLE_ERROR(cudaFree(job.device.b));
    HANDLE_ERROR(cudaFree(guarded_c));
    free(job.pageable.a);
    free(job.pageable.b);
    free(job.pageable.c);
    free(expected);
    return demo_finish();
}
