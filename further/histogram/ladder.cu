// Runs, checks and times the steps of kernels.cuh. This becomes build/bin/histogram.
// To learn CUDA, read histogram.cu instead.
#include "kernels.cuh"

#include "exercise.cuh" // after the steps, whose helpers it may use

static const DemoKernel kernels[] = {
    {"global", launch_global, "atomics on the one set of bins"},
    {"shared", launch_shared, "a set of bins for each block"},
    {"tuned", launch_tuned, "a column of bins for each lane, and 16-byte loads"},
    {"not-atomic", launch_not_atomic, "bins[v]++ loses counts", DEMO_RACY_PITFALL},
    {"not-zeroed", launch_not_zeroed, "counts on from what was there", DEMO_RACY_PITFALL},
    {"mine", launch_mine, "yours, in exercise.cuh", DEMO_EXERCISE},
    {},
};

static bool same;
static const DemoOption options[] = {
    {"same", DEMO_FLAG, &same, "every byte has one value, so every atomic collides"},
    {},
};

static const Demo demo = {"histogram",  "Counts each value of a byte.",
                          DEMO_ARRAY,   1 << 18,
                          1 << 30,      kernels,
                          options,      "1 3 255 257 4099 32768 98311",
                          "2147484705", "further/histogram"};

int main(int argc, char **argv) {
    const DemoSettings *settings = demo_start(&demo, argc, argv);
    if (settings->count > UINT_MAX)
        demo_refuse("--size: a bin counts up to 2^32 - 1; give a smaller size");
    demo_reserve(1, 1);
    const size_t n = settings->count;
    demo_work(DEMO_BYTES, (double)n, "each byte is read once");

    unsigned char *data = (unsigned char *)demo_malloc(n);
    unsigned bins[BINS], expected[BINS] = {0};
#pragma omp parallel for
    for (size_t i = 0; i < n; i++)
        data[i] = (unsigned char)demo_random_bits(same ? 0 : i);
    for (size_t i = 0; i < n; i++)
        expected[data[i]]++;

    unsigned char *device_data, *guarded_bins;
    HANDLE_ERROR(cudaMalloc(&device_data, n));
    HANDLE_ERROR(cudaMalloc(&guarded_bins, demo_with_guards(sizeof bins)));
    HANDLE_ERROR(cudaMemcpy(device_data, data, n, cudaMemcpyHostToDevice));
    Job job = {device_data, n, (unsigned *)demo_watch_output(guarded_bins, bins, sizeof bins),
               settings->multiprocessors};

    while (const DemoKernel *kernel = demo_next_kernel()) {
        kernel->launch(&job);
        HANDLE_ERROR(cudaMemcpy(bins, job.bins, sizeof bins, cudaMemcpyDeviceToHost));
        demo_check_ints((const int *)bins, (const int *)expected, BINS);
        demo_time(&job);
    }

    HANDLE_ERROR(cudaFree(device_data));
    HANDLE_ERROR(cudaFree(guarded_bins));
    free(data);
    return demo_finish();
}
