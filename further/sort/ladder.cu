// Runs, checks and times the steps of kernels.cuh. This becomes build/bin/sort.
// To learn CUDA, read sort.cu instead.
#include <algorithm>

#include "kernels.cuh"
#include "tuned.cuh"

#include "exercise.cuh" // after the steps, whose helpers it may use

static const DemoKernel kernels[] = {
    {"bitonic", launch_bitonic, "a network of comparisons, a launch for each layer"},
    {"bits", launch_bits, "a radix sort, one bit in each pass"},
    {"digits", launch_digits, "eight bits in each pass"},
    {"staged", launch_staged, "orders each part in shared memory, so that the stores coalesce"},
    {"tuned", launch_tuned, "one kernel for each pass, with look-back"},
    {"unstable", launch_unstable, "does not keep equal digits in order", DEMO_RACY_PITFALL},
    {"mine", launch_mine, "yours, in exercise.cuh", DEMO_EXERCISE},
    {},
};

static const char *kind = "random";
static const DemoOption options[] = {
    {"keys", DEMO_WORD, &kind, "random, equal, sorted, or few, which is 16 values", 0, 0,
     "random equal sorted few"},
    {},
};

static const Demo demo = {
    "sort",  "Sorts 32-bit keys.", DEMO_ARRAY,   1 << 13,       1 << 28, kernels,
    options, "1 2 33 257 8195",    "2147484705", "further/sort"};

static unsigned key_at(size_t i, size_t n) {
    switch (*kind) {
    case 'e': return demo_random_bits(0);
    case 's': return (unsigned)((i << 32) / n);
    case 'f': return demo_random_bits(demo_random_bits(i) % 16);
    default: return i % 1000 == 7 ? ~0u : demo_random_bits(i);
    }
}

// Each core sorts a part. Then parts are merged in pairs.
static void sort_on_cpu(unsigned *keys, size_t n) {
    const size_t PARTS = 64;
    const auto start_of = [=](size_t part) { return keys + n * part / PARTS; };
#pragma omp parallel for
    for (size_t part = 0; part < PARTS; part++)
        std::sort(start_of(part), start_of(part + 1));
    for (size_t run = 1; run < PARTS; run *= 2) {
#pragma omp parallel for
        for (size_t part = 0; part < PARTS; part += 2 * run)
            std::inplace_merge(start_of(part), start_of(part + run), start_of(part + 2 * run));
    }
}

int main(int argc, char **argv) {
    const DemoSettings *settings = demo_start(&demo, argc, argv);
    if (settings->count > 4e9) demo_refuse("--size: places have 32 bits; give at most 4e9 keys");
    demo_reserve(3 * sizeof(unsigned), 3 * sizeof(unsigned) + 1);
    const size_t n = settings->count, bytes = n * sizeof(unsigned);
    demo_work(DEMO_BYTES, 9.0 * (double)bytes, "a key is counted once, and moved in four passes");

    unsigned *expected = (unsigned *)demo_malloc(bytes), *out = (unsigned *)demo_malloc(bytes);
    unsigned *device_in, *guarded_out;
#pragma omp parallel for
    for (size_t i = 0; i < n; i++)
        expected[i] = key_at(i, n);
    HANDLE_ERROR(cudaMalloc(&device_in, bytes));
    HANDLE_ERROR(cudaMalloc(&guarded_out, demo_with_guards(bytes)));
    HANDLE_ERROR(cudaMemcpy(device_in, expected, bytes, cudaMemcpyHostToDevice));
    sort_on_cpu(expected, n);
    Job job = {device_in, (unsigned *)demo_watch_output(guarded_out, out, bytes), NULL, n, NULL};
    HANDLE_ERROR(cudaMalloc(&job.spare, bytes));
    HANDLE_ERROR(cudaMalloc(&job.scratch, (n / 7 + 4096) * sizeof(unsigned)));

    while (const DemoKernel *kernel = demo_next_kernel()) {
        kernel->launch(&job);
        HANDLE_ERROR(cudaMemcpy(out, job.out, bytes, cudaMemcpyDeviceToHost));
        demo_check_ints((const int *)out, (const int *)expected, n);
        demo_time(&job);
    }

    for (unsigned *allocation : {device_in, guarded_out, job.spare, job.scratch})
        HANDLE_ERROR(cudaFree(allocation));
    free(expected);
    free(out);
    return demo_finish();
}
