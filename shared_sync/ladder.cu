// Runs, checks and times the steps of kernels.cuh. This becomes build/bin/shared_sync.
// To learn CUDA, read shared_sync.cu instead.
#include "common/cpu_bitmap.h"
#include "kernels.cuh"
#include "reference.cuh"

#include "exercise.cuh" // after the steps, whose helpers it may use

static const DemoKernel kernels[] = {
    {"threads", launch_threads, "a 16x16 block swaps values across a barrier"},
    {"tuned", launch_tuned, "shares one sine for each row and column of a 128x32 patch"},
    {"own-cell", launch_own_cell, "each thread reads back its own cell, with no barrier",
     DEMO_ON_REQUEST},
    {"no-barrier", launch_no_barrier, "reads another thread's cell without waiting", DEMO_PITFALL},
    {"mine", launch_mine, "yours, in exercise.cuh", DEMO_EXERCISE},
    {},
};

static const Demo demo = {
    "shared_sync", "Swaps pixels through shared memory.", DEMO_PICTURE, 512, 8192, kernels};

static void free_device_memory(void *guarded_pixels) {
    HANDLE_ERROR(cudaFree(guarded_pixels));
}

int main(int argc, char **argv) {
    const DemoSettings *settings = demo_start(&demo, argc, argv);
    demo_reserve(8, 4);
    const int width = settings->width, height = settings->height;
    const size_t bytes = 4 * settings->count;
    demo_work(DEMO_BYTES, (double)bytes, "each pixel is 4 bytes to write");

    unsigned char *expected = (unsigned char *)demo_malloc(bytes);
    int expected_flip = TILE - 1;
    draw_on_cpu(expected, width, height, expected_flip);

    unsigned char *guarded_pixels;
    HANDLE_ERROR(cudaMalloc(&guarded_pixels, demo_with_guards(bytes)));
    CPUBitmap bitmap(width, height, guarded_pixels);
    Job job = {(unsigned char *)demo_watch_output(guarded_pixels, bitmap.get_ptr(), bytes), width,
               height};

    while (const DemoKernel *kernel = demo_next_kernel()) {
        kernel->launch(&job);
        HANDLE_ERROR(cudaMemcpy(bitmap.get_ptr(), job.pixels, bytes, cudaMemcpyDeviceToHost));
        const int flip = kernel->launch == launch_own_cell ? 0 : TILE - 1;
        if (flip != expected_flip) draw_on_cpu(expected, width, height, flip);
        expected_flip = flip;
        demo_check_picture(bitmap.get_ptr(), expected, 1); // a tiny error can cross a whole level
        demo_time(&job);
    }
    free(expected);
    demo_finish();
    bitmap.display_and_exit(free_device_memory);
}
