// Runs, checks and times the steps of kernels.cuh. This becomes build/bin/scan.
// To learn CUDA, read scan.cu instead.
#include "kernels.cuh"
#include "tuned.cuh"

#include "exercise.cuh" // after the steps, whose helpers it may use

static const DemoKernel kernels[] = {
    {"one-block", launch_one_block, "a single block walks the whole array"},
    {"three-kernels", launch_three_kernels, "scan the parts, scan their totals, and add those on"},
    {"shuffles", launch_shuffles, "the same, with a warp's part in registers"},
    {"tuned", launch_tuned, "one pass, in which each block looks back"},
    {"one-barrier", launch_one_barrier, "overwrites sums that are yet to be read",
     DEMO_RACY_PITFALL},
    {"mine", launch_mine, "yours, in exercise.cuh", DEMO_EXERCISE, 0, "add_earlier_parts"},
    {},
};

static const Demo demo = {"scan",       "Makes the running totals of unsigned integers.",
                          DEMO_ARRAY,   1 << 16,
                          1 << 28,      kernels,
                          NULL,         "1 2 33 256 257 16384 66051",
                          "2147484705", "further/scan"};

int main(int argc, char **argv) {
    const DemoSettings *settings = demo_start(&demo, argc, argv);
    demo_reserve(3 * sizeof(unsigned), 2 * sizeof(unsigned) + 1);
    const size_t n = settings->count, bytes = n * sizeof(unsigned);
    demo_work(DEMO_BYTES, 2.0 * (double)bytes, "each element is read once and written once");

    unsigned *in = (unsigned *)demo_malloc(bytes), *out = (unsigned *)demo_malloc(bytes),
             *expected = (unsigned *)demo_malloc(bytes);
    unsigned total = 0;
    for (size_t i = 0; i < n; i++) {
        in[i] = settings->random ? demo_random_bits(i) : 1 + i % 9;
        expected[i] = total += in[i];
    }

    unsigned *device_in, *guarded_out, *scratch;
    HANDLE_ERROR(cudaMalloc(&device_in, bytes));
    HANDLE_ERROR(cudaMalloc(&guarded_out, demo_with_guards(bytes)));
    HANDLE_ERROR(cudaMalloc(&scratch, (n / 64 + 1024) * sizeof(unsigned)));
    HANDLE_ERROR(cudaMemcpy(device_in, in, bytes, cudaMemcpyHostToDevice));
    Job job = {device_in, (unsigned *)demo_watch_output(guarded_out, out, bytes), n, scratch};

    while (const DemoKernel *kernel = demo_next_kernel()) {
        kernel->launch(&job);
        HANDLE_ERROR(cudaMemcpy(out, job.out, bytes, cudaMemcpyDeviceToHost));
        demo_check_ints((const int *)out, (const int *)expected, n);
        demo_time(&job);
    }

    HANDLE_ERROR(cudaFree(device_in));
    HANDLE_ERROR(cudaFree(guarded_out));
    HANDLE_ERROR(cudaFree(scratch));
    free(in);
    free(out);
    free(expected);
    return demo_finish();
}
