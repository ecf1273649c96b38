// Runs, checks and times the steps of kernels.cuh. This becomes build/bin/julia.
// To learn CUDA, read julia.cu instead.
#include "batched.cuh"
#include "common/cpu_bitmap.h"
#include "kernels.cuh"
#include "reference.cuh"
#include "tuned.cuh"

#include "exercise.cuh" // after the steps, whose helpers it may use

static const DemoKernel kernels[] = {
    {"blocks", launch_blocks, "one block of one thread for each pixel"},
    {"threads", launch_threads, "blocks of 16x16 threads"},
    {"batched", launch_batched, "four pixels a thread, tested for escape only now and then"},
    {"mirrored", launch_mirrored, "batched, and half the work when the view is symmetric"},
    {"tuned", launch_tuned, "mirrored, and skips squares whose pixels all escape"},
    {"mine", launch_mine, "yours, in exercise.cuh", DEMO_EXERCISE},
    {},
};

static View chosen = {0, 0, 0, {-0.8f, 0.156f}, {0, 0}, 1.5f};
static long long iterations = 200;
static const DemoOption options[] = {
    {"c", DEMO_PAIR, chosen.c, "the constant's real and imaginary parts (default -0.8,0.156)", -1e6,
     1e6, "-0.{700-799},0.{100-199}"},
    {"iterations", DEMO_WHOLE, &iterations, "the most steps for a pixel (default 200)", 1, 1e6,
     "{20-118}"},
    {"center", DEMO_PAIR, chosen.center, "the point in the middle (default 0,0)", -1e6, 1e6,
     "0,0 0.1,0"},
    {"scale", DEMO_REAL, &chosen.scale, "from the middle to the nearer edge (default 1.5)", 1e-9,
     1e6},
    {},
};

static const Demo demo = {"julia", "Draws a Julia set.", DEMO_PICTURE, 1000, 8192, kernels,
                          options};

static void free_device_memory(void *guarded_pixels) {
    HANDLE_ERROR(cudaFree(guarded_pixels));
}

int main(int argc, char **argv) {
    const DemoSettings *settings = demo_start(&demo, argc, argv);
    demo_reserve(8, 4);
    const size_t bytes = 4 * settings->count;
    chosen.width = settings->width;
    chosen.height = settings->height;
    chosen.iterations = (int)iterations;

    unsigned char *expected = (unsigned char *)demo_malloc(bytes);
    const double steps = draw_on_cpu(expected, chosen);
    demo_work(DEMO_FLOPS, 7 * steps / (is_symmetric(chosen) ? 2 : 1),
              "each step takes 7 operations (a symmetric view needs only half of the steps)");

    unsigned char *guarded_pixels;
    HANDLE_ERROR(cudaMalloc(&guarded_pixels, demo_with_guards(bytes)));
    CPUBitmap bitmap(chosen.width, chosen.height, guarded_pixels);
    Job job = {(unsigned char *)demo_watch_output(guarded_pixels, bitmap.get_ptr(), bytes), chosen};

    while (const DemoKernel *kernel = demo_next_kernel()) {
        kernel->launch(&job);
        HANDLE_ERROR(cudaMemcpy(bitmap.get_ptr(), job.pixels, bytes, cudaMemcpyDeviceToHost));
        demo_check_picture(bitmap.get_ptr(), expected, 0); // the same roundings, so no tolerance
        demo_time(&job);
    }
    free(expected);
    demo_finish();

    demo_explore(job.view.center, &job.view.scale);
    bitmap.display_and_exit(free_device_memory);
}
