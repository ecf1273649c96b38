// Runs, checks and times the steps of kernels.cuh. This becomes build/bin/transpose.
// To learn CUDA, read transpose.cu instead.
#include "kernels.cuh"

#include "exercise.cuh" // after the steps, whose helpers it may use

static const DemoKernel kernels[] = {
    {"naive", launch_naive, "reads along rows, and writes down columns"},
    {"shared", launch_shared, "turns each tile in shared memory"},
    {"padded", launch_padded, "a spare column, so that no bank conflicts"},
    {"tuned", launch_tuned, "larger tiles, 16 bytes at a time, in the output's order"},
    {"no-barrier", launch_no_barrier, "stores a tile before it is whole", DEMO_RACY_PITFALL},
    {"mine", launch_mine, "yours, in exercise.cuh", DEMO_EXERCISE},
    {},
};

static const Demo demo = {"transpose",   "Transposes a matrix of floats.",
                          DEMO_MATRIX,   512,
                          16384,         kernels,
                          NULL,          "1 1x70 70x1 4 33x17 64 132x68 67x130",
                          "50000x43004", "further/transpose"};

int main(int argc, char **argv) {
    const DemoSettings *settings = demo_start(&demo, argc, argv);
    demo_reserve(3 * sizeof(float), 2 * sizeof(float));
    const size_t width = settings->width, height = settings->height,
                 bytes = width * height * sizeof(float);
    demo_work(DEMO_BYTES, 2.0 * (double)bytes, "each element is read once and written once");

    float *in = (float *)demo_malloc(bytes), *out = (float *)demo_malloc(bytes),
          *expected = (float *)demo_malloc(bytes);
#pragma omp parallel for
    for (size_t i = 0; i < width * height; i++) {
        in[i] = demo_random_float(i);
        expected[i] = demo_random_float(i % height * width + i / height);
    }

    float *device_in, *guarded_out;
    HANDLE_ERROR(cudaMalloc(&device_in, bytes));
    HANDLE_ERROR(cudaMalloc(&guarded_out, demo_with_guards(bytes)));
    HANDLE_ERROR(cudaMemcpy(device_in, in, bytes, cudaMemcpyHostToDevice));
    Job job = {device_in, (float *)demo_watch_output(guarded_out, out, bytes), width, height};
    demo_result_has_width(height);

    while (const DemoKernel *kernel = demo_next_kernel()) {
        kernel->launch(&job);
        HANDLE_ERROR(cudaMemcpy(out, job.out, bytes, cudaMemcpyDeviceToHost));
        demo_check_floats(out, expected, width * height);
        demo_time(&job);
    }

    HANDLE_ERROR(cudaFree(device_in));
    HANDLE_ERROR(cudaFree(guarded_out));
    free(in);
    free(out);
    free(expected);
    return demo_finish();
}
