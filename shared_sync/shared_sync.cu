// shared_sync: threads swap values through shared memory. Teaches __shared__ and __syncthreads().
//
//   threads  each thread shares one value with the thread opposite
//   tuned    a block shares one sine for each of its rows and columns
//
//   ./run shared_sync
//   ./run shared_sync --kernel no-barrier --sanitize
#include "common/book.h"
#include "common/cpu_bitmap.h"
#include "common/demo.cuh"
#include "common/pixels.cuh"

// ---- The problem
// v(x, y) is a smooth pattern of bumps. A pixel's green is v at the opposite cell of its 16x16
// tile, which is (x xor 15, y xor 15).

enum { TILE = 16, PERIOD = 128 };
#define RADIANS_PER_PIXEL (2 * (float)M_PI / PERIOD)

struct Job {
    unsigned char *pixels; // on the device
    int width, height;
};

// `flip` is 15 for the opposite cell, or 0 for a pixel's own.
static void draw_on_cpu(unsigned char *pixels, int width, int height, int flip) {
#pragma omp parallel for
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const float across = sinf(RADIANS_PER_PIXEL * (float)(x ^ flip)) + 1;
            const float up = sinf(RADIANS_PER_PIXEL * (float)(y ^ flip)) + 1;
            ((uchar4 *)pixels)[(size_t)y * width + x] =
                make_uchar4(0, (unsigned char)(255 * across * up / 4), 0, 255);
        }
    }
}

static __device__ float v(int x, int y) {
    return 255 * (sinf(RADIANS_PER_PIXEL * (float)x) + 1) *
           (sinf(RADIANS_PER_PIXEL * (float)y) + 1) / 4;
}

static __device__ void paint(unsigned char *pixels, int width, int height, int x, int y,
                             float green) {
    if (x >= width || y >= height) return;
    ((uchar4 *)pixels)[(size_t)y * width + x] = make_uchar4(0, (unsigned char)green, 0, 255);
}

static dim3 tiles_over(const Job *job) {
    return dim3(blocks_for(job->width, TILE), blocks_for(job->height, TILE));
}

// ---- threads
// Each block has its own `cells`. The barrier holds every thread until all have written theirs.
// A thread past the picture's edge must write too, for the thread opposite: the guard comes last.

static __global__ void swap_threads(unsigned char *pixels, int width, int height) {
    __shared__ float cells[TILE][TILE];
    const int x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
    cells[threadIdx.y][threadIdx.x] = v(x, y);
    __syncthreads();
    paint(pixels, width, height, x, y, cells[TILE - 1 - threadIdx.y][TILE - 1 - threadIdx.x]);
}

static void launch_threads(Job *job) {
    swap_threads<<<tiles_over(job), dim3(TILE, TILE)>>>(job->pixels, job->width, job->height);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- tuned
// `threads` computes two sines for each pixel, though a whole column has the same first sine and
// a whole row the same second. Share those instead: 160 sines serve a patch of 128x32 pixels.
// What is left for a pixel is a multiplication, and a quarter of a 16-byte store.

enum {
    PATCH_WIDTH = 128,
    PATCH_HEIGHT = 32,
    TUNED_THREADS_X = PATCH_WIDTH / 4,
    TUNED_THREADS_Y = 8
};

static __device__ float wave(int position) {
    return __sinf(RADIANS_PER_PIXEL * (float)(position % PERIOD)) + 1; // accurate for small angles
}

static __global__ void swap_tuned(unsigned char *pixels, int width, int height) {
    __shared__ float across[PATCH_WIDTH], up[PATCH_HEIGHT];
    const int left = blockIdx.x * PATCH_WIDTH, bottom = blockIdx.y * PATCH_HEIGHT;
    const int thread = threadIdx.y * TUNED_THREADS_X + threadIdx.x;
    if (thread < PATCH_WIDTH) across[thread] = wave(left + thread);
    if (thread < PATCH_HEIGHT) up[thread] = 255.0f / 4 * wave(bottom + thread);
    __syncthreads();

    const int column = 4 * threadIdx.x;
    float opposite[4];
    for (int i = 0; i < 4; i++)
        opposite[i] = across[(column + i) ^ (TILE - 1)];
    for (int row = threadIdx.y; row < PATCH_HEIGHT; row += TUNED_THREADS_Y) {
        unsigned four[4];
        for (int i = 0; i < 4; i++) // green is byte 1; fabsf, because __sinf can dip below -1
            four[i] =
                (level_in_byte_1(fabsf(opposite[i] * up[row ^ (TILE - 1)])) & 0xFF00) | 0xFF000000;
        store_four_pixels(pixels, width, height, left + column, bottom + row, four);
    }
}

static void launch_tuned(Job *job) {
    const dim3 grid(blocks_for(job->width, PATCH_WIDTH), blocks_for(job->height, PATCH_HEIGHT));
    swap_tuned<<<grid, dim3(TUNED_THREADS_X, TUNED_THREADS_Y)>>>(job->pixels, job->width,
                                                                 job->height);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- own-cell
// This needs no barrier, because no thread touches another's cell. It draws the smooth v(x, y).

static __global__ void keep_own_cell(unsigned char *pixels, int width, int height) {
    __shared__ float cells[TILE][TILE];
    const int x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
    cells[threadIdx.y][threadIdx.x] = v(x, y);
    paint(pixels, width, height, x, y, cells[threadIdx.y][threadIdx.x]);
}

static void launch_own_cell(Job *job) {
    keep_own_cell<<<tiles_over(job), dim3(TILE, TILE)>>>(job->pixels, job->width, job->height);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- no-barrier: WRONG ON PURPOSE
// A thread may read the opposite cell before it is written, and get whatever was left there.

static __global__ void swap_no_barrier(unsigned char *pixels, int width, int height) {
    __shared__ float cells[TILE][TILE];
    const int x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
    cells[threadIdx.y][threadIdx.x] = v(x, y);
    paint(pixels, width, height, x, y, cells[TILE - 1 - threadIdx.y][TILE - 1 - threadIdx.x]);
}

static void launch_no_barrier(Job *job) {
    swap_no_barrier<<<tiles_over(job), dim3(TILE, TILE)>>>(job->pixels, job->width, job->height);
    HANDLE_ERROR(cudaGetLastError());
}

#include "exercise.cuh"

// ---- The ladder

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
