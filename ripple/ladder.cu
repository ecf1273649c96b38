// Runs, checks and times the steps of kernels.cuh. This becomes build/bin/ripple.
// To learn CUDA, read ripple.cu instead.
#include "common/cpu_anim.h"
#include "kernels.cuh"
#include "reference.cuh"

#include "exercise.cuh" // after the steps, whose helpers it may use

static const DemoKernel kernels[] = {
    {"threads", launch_threads, "blocks of 16x16, and four byte stores for each pixel"},
    {"fast-math", launch_fast_math, "approximate cosine, root and division, and one store"},
    {"tuned", launch_tuned, "16-byte stores, and each row serves its mirror image too"},
    {"mine", launch_mine, "yours, in exercise.cuh", DEMO_EXERCISE},
    {},
};

static long long first_tick = 1;
static const DemoOption options[] = {
    {"tick", DEMO_WHOLE, &first_tick, "the first tick, and the one that is checked (default 1)", 0,
     1e12, "{0-32767}"},
    {},
};

static const Demo demo = {"ripple", "Animates a ripple.", DEMO_ANIMATION, 1024, 8192, kernels,
                          options};

struct Animation {
    Job job;
    unsigned char *guarded_pixels;
    CPUAnimBitmap *bitmap;
};

// The bitmap counts its frames from 1.
static void draw_frame(void *data, int frame) {
    Animation *animation = (Animation *)data;
    animation->job.phase = phase_at(first_tick + frame - 1);
    demo_shown_kernel()->launch(&animation->job);
    HANDLE_ERROR(cudaMemcpy(animation->bitmap->get_ptr(), animation->job.pixels,
                            animation->bitmap->image_size(), cudaMemcpyDeviceToHost));
}

static void free_device_memory(void *data) {
    HANDLE_ERROR(cudaFree(((Animation *)data)->guarded_pixels));
}

int main(int argc, char **argv) {
    const DemoSettings *settings = demo_start(&demo, argc, argv);
    demo_reserve(8, 4);
    const int width = settings->width, height = settings->height;
    const size_t bytes = 4 * settings->count;
    demo_work(DEMO_BYTES, (double)bytes, "each pixel is 4 bytes to write");

    unsigned char *expected = (unsigned char *)demo_malloc(bytes);
    draw_on_cpu(expected, width, height, first_tick);

    Animation animation;
    CPUAnimBitmap bitmap(width, height, &animation);
    unsigned char *guarded_pixels;
    HANDLE_ERROR(cudaMalloc(&guarded_pixels, demo_with_guards(bytes)));
    Job job = {(unsigned char *)demo_watch_output(guarded_pixels, bitmap.get_ptr(), bytes), width,
               height, phase_at(first_tick)};

    while (const DemoKernel *kernel = demo_next_kernel()) {
        kernel->launch(&job);
        HANDLE_ERROR(cudaMemcpy(bitmap.get_ptr(), job.pixels, bytes, cudaMemcpyDeviceToHost));
        demo_check_picture(bitmap.get_ptr(), expected, 1); // a tiny error can cross a whole level
        demo_time(&job);
    }
    free(expected);
    demo_finish();

    animation = {job, guarded_pixels, &bitmap};
    bitmap.anim_and_exit(draw_frame, free_device_memory);
}
