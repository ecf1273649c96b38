// ripple: an animated wave. Teaches a launch for each frame, and how to find what limits a kernel.
//
//   threads    blocks of 16x16, and four stores for each pixel
//   fast-math  the GPU's own approximate cosine, root and division
//   tuned      16-byte stores, and half the arithmetic
//
//   ./run ripple
//   ./run ripple --tick 30 --frames 1 --output ripple.png
#include "common/book.h"
#include "common/cpu_anim.h"
#include "common/demo.cuh"
#include "common/pixels.cuh"

// ---- The problem
// At a distance d from the middle, grey = 128 + 127 cos(d/10 - tick/7) / (d/10 + 1).

struct Job {
    unsigned char *pixels; // on the device
    int width, height;
    float phase;
};

// A float cannot tell one large tick from the next, so the host reduces the angle in double.
static float phase_at(long long tick) {
    return (float)fmod((double)tick / 7, 2 * M_PI);
}

static void draw_on_cpu(unsigned char *pixels, int width, int height, float phase) {
#pragma omp parallel for
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const int dx = x - width / 2, dy = y - height / 2;
            const float d = sqrtf((float)(dx * dx + dy * dy));
            const unsigned char grey =
                (unsigned char)(128 + 127 * cosf(d / 10 - phase) / (d / 10 + 1));
            ((uchar4 *)pixels)[(size_t)y * width + x] = make_uchar4(grey, grey, grey, 255);
        }
    }
}

// ---- threads
// One thread for each pixel, written as one would for a CPU.

static __global__ void ripple_threads(unsigned char *pixels, int width, int height, float phase) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;

    const int dx = x - width / 2, dy = y - height / 2;
    const float d = sqrtf((float)(dx * dx + dy * dy));
    const unsigned char grey = (unsigned char)(128 + 127 * cosf(d / 10 - phase) / (d / 10 + 1));
    unsigned char *pixel = pixels + 4 * ((size_t)y * width + x);
    pixel[0] = grey;
    pixel[1] = grey;
    pixel[2] = grey;
    pixel[3] = 255;
}

static void launch_threads(Job *job) {
    const dim3 grid(blocks_for(job->width, 16), blocks_for(job->height, 16));
    ripple_threads<<<grid, dim3(16, 16)>>>(job->pixels, job->width, job->height, job->phase);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- fast-math
// `threads` spends most of its instructions on the last bits of a cosine, a root and two
// divisions, and then keeps only 8 bits. The hardware approximates each in one instruction.

static __device__ unsigned grey_pixel(float dx, float dy, float phase) {
    const float square = dx * dx + (dy * dy + 1e-12f); // never 0, where rsqrtf is infinite
    const float tenths = 0.1f * square * rsqrtf(square);
    const float grey = 128 + __fdividef(127 * __cosf(tenths - phase), tenths + 1);
    return __byte_perm(level_in_byte_1(grey), 255, 0x4111); // bytes 1, 1 and 1 of it, then 255
}

static __global__ void ripple_fast_math(unsigned char *pixels, int width, int height, float phase) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    const int dx = x - width / 2, dy = y - height / 2;
    ((unsigned *)pixels)[(size_t)y * width + x] = grey_pixel((float)dx, (float)dy, phase);
}

static void launch_fast_math(Job *job) {
    const dim3 grid(blocks_for(job->width, 16), blocks_for(job->height, 16));
    ripple_fast_math<<<grid, dim3(16, 16)>>>(job->pixels, job->width, job->height, job->phase);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- tuned
// Now a thread is so short that starting it, and finding its place, cost more than its pixel. So
// each takes several rows of 4 pixels, and a warp stores 512 bytes side by side. And the ripple
// is the same above the middle as below, so each row is stored twice.

enum { TUNED_THREADS_X = 32, TUNED_THREADS_Y = 8, ROWS_EACH = 2 };

static __global__ void ripple_tuned(unsigned char *pixels, int width, int height, float phase) {
    const int x = 4 * (blockIdx.x * blockDim.x + threadIdx.x), dx = x - width / 2;
    const int first_dy = ROWS_EACH * (blockIdx.y * blockDim.y + threadIdx.y), middle = height / 2;
    for (int dy = first_dy; dy < first_dy + ROWS_EACH && dy <= middle; dy++) {
        unsigned four[4];
        for (int i = 0; i < 4; i++)
            four[i] = grey_pixel((float)(dx + i), (float)dy, phase);
        store_four_pixels(pixels, width, height, x, middle - dy, four);
        if (dy > 0) store_four_pixels(pixels, width, height, x, middle + dy, four);
    }
}

static void launch_tuned(Job *job) {
    const dim3 block(TUNED_THREADS_X, TUNED_THREADS_Y);
    const dim3 grid(blocks_for((job->width + 3) / 4, block.x),
                    blocks_for(job->height / 2 / ROWS_EACH + 1, block.y));
    ripple_tuned<<<grid, block>>>(job->pixels, job->width, job->height, job->phase);
    HANDLE_ERROR(cudaGetLastError());
}

#include "exercise.cuh"

// ---- The ladder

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
     1e12},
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
    draw_on_cpu(expected, width, height, phase_at(first_tick));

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
