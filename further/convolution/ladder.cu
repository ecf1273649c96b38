// Runs, checks and times the steps of kernels.cuh. This becomes build/bin/convolution.
// To learn CUDA, read convolution.cu instead.
#include "common/cpu_bitmap.h"
#include "kernels.cuh"
#include "tuned.cuh"

#include "exercise.cuh" // after the steps, whose helpers it may use

static const DemoKernel kernels[] = {
    {"direct", launch_direct, "a thread for each pixel, all from global memory"},
    {"constant", launch_constant, "the filter in constant memory"},
    {"shared", launch_shared, "a tile in shared memory, with its halo"},
    {"unrolled", launch_unrolled, "a kernel for each radius, whose loops unroll"},
    {"patches", launch_patches<OneByOne>, "a patch of outputs for each thread, in registers"},
    {"in-flight", launch_patches<AllAtOnce>, "a thread asks for all its pixels, and then waits"},
    {"tuned", launch_tuned, "and fetches them four at a time"},
    {"no-corners", launch_no_corners, "never loads the halo's corners", DEMO_RACY_PITFALL},
    {"mine", launch_mine, "yours, in exercise.cuh", DEMO_EXERCISE},
    {},
};

static long long side = 7;
static const char *input;
static const DemoOption options[] = {
    {"filter", DEMO_WHOLE, &side, "its side, which is odd (default 7)", 1, MOST_SIDE, "3 15 1 7 5"},
    {"input", DEMO_FILE, &input, "a PNG to blur, in place of the made-up picture"},
    {},
};

static const Demo demo = {"convolution", "Blurs a grey picture with a square filter.",
                          DEMO_PICTURE,  256,
                          16384,         kernels,
                          options,       "1 1x50 40x1 33x17 132x35 131x37",
                          "50000x43004", "further/convolution",
                          65536};

// A blur whose weights add up to 1. It is lopsided, so that a filter read backwards is wrong.
static void make_filter(float *filter) {
    float sum = 0;
    for (int row = 0, i = 0; row < side; row++)
        for (int column = 0; column < side; column++, i++)
            sum += filter[i] = (float)(side + row + 2 * column);
    for (int i = 0; i < side * side; i++)
        filter[i] /= sum;
}

// Squares that get smaller to the right, where the blur then turns them grey.
static float *make_picture(const DemoSettings *settings) {
    float *pixels = (float *)demo_malloc(settings->count * sizeof(float));
#pragma omp parallel for
    for (size_t i = 0; i < settings->count; i++) {
        const size_t x = i % settings->width, y = i / settings->width,
                     square = 32 >> (4 * x / settings->width);
        pixels[i] =
            settings->random ? demo_random_float(i) : (float)((x / square + y / square) % 2);
    }
    return pixels;
}

static void convolve_on_cpu(Picture in, float *out, const float *filter, int radius) {
#pragma omp parallel for
    for (int y = 0; y < in.height; y++) {
        float *sums = out + (size_t)y * in.width;
        memset(sums, 0, in.width * sizeof(float));
        for (int dy = max(-radius, -y); dy <= min(radius, in.height - 1 - y); dy++) {
            const float *row = in.pixels + (size_t)(y + dy) * in.width;
            for (int dx = -radius; dx <= radius; dx++) {
                const float weight = filter[(dy + radius) * side + dx + radius];
                const int end = min(in.width, in.width - dx);
#pragma omp simd
                for (int x = max(0, -dx); x < end; x++)
                    sums[x] += weight * row[x + dx];
            }
        }
    }
}

static struct {
    Job job;
    float *out; // on the host
    unsigned char *pixels;
} show;

static void draw() {
    const size_t count = (size_t)show.job.in.width * show.job.in.height;
    demo_shown_kernel()->launch(&show.job);
    HANDLE_ERROR(cudaMemcpy(show.out, show.job.out, count * sizeof(float), cudaMemcpyDeviceToHost));
    for (size_t i = 0; i < 4 * count; i++)
        show.pixels[i] = (unsigned char)lroundf(255 * fminf(fmaxf(show.out[i / 4], 0), 1));
}

int main(int argc, char **argv) {
    const DemoSettings *settings = demo_start(&demo, argc, argv);
    if (side % 2 == 0) demo_refuse("--filter: %lld is not accepted; give an odd number", side);
    if (input) demo_size_from_png(input);
    demo_reserve(4 * sizeof(float), 2 * sizeof(float));
    const size_t count = settings->count, bytes = count * sizeof(float);
    if (side > 9)
        demo_work(DEMO_FLOPS, 2.0 * (double)(count * side * side),
                  "a weight is a multiply and an add");
    else
        demo_work(DEMO_BYTES, 2.0 * (double)bytes, "each pixel is read once and written once");

    float filter[MOST_SIDE * MOST_SIDE] = {},
                             *in = input ? demo_read_png() : make_picture(settings);
    float *expected = (float *)demo_malloc(bytes), *device_in, *device_filter, *guarded_out;
    make_filter(filter);
    convolve_on_cpu({in, settings->width, settings->height}, expected, filter, (int)side / 2);

    show.out = (float *)demo_malloc(bytes);
    HANDLE_ERROR(cudaMalloc(&device_in, bytes));
    HANDLE_ERROR(cudaMalloc(&device_filter, sizeof filter));
    HANDLE_ERROR(cudaMalloc(&guarded_out, demo_with_guards(bytes)));
    HANDLE_ERROR(cudaMemcpy(device_in, in, bytes, cudaMemcpyHostToDevice));
    HANDLE_ERROR(cudaMemcpy(device_filter, filter, sizeof filter, cudaMemcpyHostToDevice));
    HANDLE_ERROR(cudaMemcpyToSymbol(constant_filter, filter, sizeof filter));
    show.job = {{device_in, settings->width, settings->height},
                (float *)demo_watch_output(guarded_out, show.out, bytes),
                device_filter,
                (int)side / 2};

    while (const DemoKernel *kernel = demo_next_kernel()) {
        kernel->launch(&show.job);
        HANDLE_ERROR(cudaMemcpy(show.out, show.job.out, bytes, cudaMemcpyDeviceToHost));
        // Each side rounds at most twice for a weight, and no sum is over 1.
        demo_check_floats_within(show.out, expected, count,
                                 demo_rounding_error(4.0 * (double)(side * side), 1));
        demo_time(&show.job);
    }
    const int status = demo_finish();
    free(in);
    free(expected);
    if (display_settings.unseen && !display_settings.output) return status;

    CPUBitmap bitmap(settings->width, settings->height);
    show.pixels = bitmap.get_ptr();
    display_settings.redraw = draw;
    draw();
    bitmap.display_and_exit();
}
