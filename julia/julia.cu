// julia: draws a Julia set. Teaches 2-D grids, and what it costs when threads differ in their work.
//
//   blocks   one block for each pixel
//   threads  blocks of 16x16
//   batched  tests for escape only now and then
//   tuned    and draws each pixel's mirror image for free
//
//   ./run julia
//   ./run julia --c -0.4,0.6 --center 0.2,0.1 --scale 0.5
#include "common/book.h"
#include "common/cpu_bitmap.h"
#include "common/demo.cuh"

// ---- The problem
// A pixel is red if its point z stays small under z = z * z + c, and black if it escapes.
//
// The iteration is chaotic: one different rounding turns hundreds of pixels. So the reference and
// the kernels spell out each fused multiply-add with fmaf, and agree bit for bit.

#define ESCAPED 1000.0f // |z|^2 above this

struct View {
    int width, height, iterations;
    float c[2], center[2], scale; // real and imaginary parts; scale is half the shorter side
};

struct Job {
    unsigned char *pixels; // on the device
    View view;
};

static float pixel_size(View view) {
    return view.scale / (float)max(1, min(view.width, view.height) / 2);
}

// Returns the steps that it took, which is the work that the picture needs.
static double draw_on_cpu(unsigned char *pixels, View view) {
    const float size = pixel_size(view);
    double steps = 0;
#pragma omp parallel for schedule(dynamic) reduction(+ : steps)
    for (int y = 0; y < view.height; y++) {
        for (int x = 0; x < view.width; x++) {
            const int across = view.width / 2 - x, up = view.height / 2 - y;
            float re = fmaf(size, (float)across, view.center[0]);
            float im = fmaf(size, (float)up, view.center[1]);
            bool stays = true;
            for (int i = 0; i < view.iterations && stays; i++, steps++) {
                const float next_re = fmaf(re, re, fmaf(-im, im, view.c[0]));
                im = fmaf(2 * re, im, view.c[1]);
                re = next_re;
                stays = fmaf(re, re, im * im) <= ESCAPED;
            }
            ((uchar4 *)pixels)[(size_t)y * view.width + x] =
                make_uchar4(stays ? 255 : 0, 0, 0, 255);
        }
    }
    return steps;
}

static __device__ float2 start_of(View view, float size, int x, int y) {
    const int across = view.width / 2 - x, up = view.height / 2 - y;
    return make_float2(fmaf(size, (float)across, view.center[0]),
                       fmaf(size, (float)up, view.center[1]));
}

static __device__ float2 step(float2 z, View view) {
    return make_float2(fmaf(z.x, z.x, fmaf(-z.y, z.y, view.c[0])), fmaf(2 * z.x, z.y, view.c[1]));
}

static __device__ bool is_small(float2 z) {
    return fmaf(z.x, z.x, z.y * z.y) <= ESCAPED;
}

static __device__ void paint(unsigned char *pixels, View view, int x, int y, bool stays) {
    ((uchar4 *)pixels)[(size_t)y * view.width + x] = make_uchar4(stays ? 255 : 0, 0, 0, 255);
}

static __device__ bool stays_small(float2 z, View view) {
    for (int i = 0; i < view.iterations; i++) {
        z = step(z, view);
        if (!is_small(z)) return false;
    }
    return true;
}

// ---- blocks
// A grid can have two dimensions, so a block's index is its pixel.

static __global__ void julia_blocks(unsigned char *pixels, View view, float size) {
    const int x = blockIdx.x, y = blockIdx.y;
    paint(pixels, view, x, y, stays_small(start_of(view, size, x, y), view));
}

static void launch_blocks(Job *job) {
    const dim3 grid(job->view.width, job->view.height);
    julia_blocks<<<grid, 1>>>(job->pixels, job->view, pixel_size(job->view));
    HANDLE_ERROR(cudaGetLastError());
}

// ---- threads
// `blocks` used one lane of each warp's 32. Blocks of 16x16 use them all, though a warp runs
// until its slowest pixel is done. The grid rounds up in both directions, hence two guards.

static __global__ void julia_threads(unsigned char *pixels, View view, float size) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= view.width || y >= view.height) return;
    paint(pixels, view, x, y, stays_small(start_of(view, size, x, y), view));
}

static void launch_threads(Job *job) {
    const dim3 grid(blocks_for(job->view.width, 16), blocks_for(job->view.height, 16));
    julia_threads<<<grid, dim3(16, 16)>>>(job->pixels, job->view, pixel_size(job->view));
    HANDLE_ERROR(cudaGetLastError());
}

#include "tuned.cuh"

#include "exercise.cuh"

// ---- The ladder

static const DemoKernel kernels[] = {
    {"blocks", launch_blocks, "one block of one thread for each pixel"},
    {"threads", launch_threads, "blocks of 16x16 threads"},
    {"batched", launch_batched, "four pixels a thread, tested for escape only now and then"},
    {"tuned", launch_tuned, "batched, and half the work when the view is symmetric"},
    {"mine", launch_mine, "yours, in exercise.cuh", DEMO_EXERCISE},
    {},
};

static View chosen = {0, 0, 0, {-0.8f, 0.156f}, {0, 0}, 1.5f};
static long long iterations = 200;
static const DemoOption options[] = {
    {"c", DEMO_PAIR, chosen.c, "the constant's real and imaginary parts (default -0.8,0.156)", -1e6,
     1e6},
    {"iterations", DEMO_WHOLE, &iterations, "the most steps for a pixel (default 200)", 1, 1e6},
    {"center", DEMO_PAIR, chosen.center, "the point in the middle (default 0,0)", -1e6, 1e6},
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
