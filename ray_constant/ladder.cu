// Runs, checks and times the steps of kernels.cuh. This becomes build/bin/ray_constant.
// To learn CUDA, read ray_constant.cu instead.
#include "common/cpu_bitmap.h"
#include "kernels.cuh"
#include "reference.cuh"
#include "tuned.cuh"

#include "exercise.cuh" // after the steps, whose helpers it may use

static const DemoKernel kernels[] = {
    {"global", launch_global, "every pixel tries every sphere, from global memory"},
    {"constant", launch_constant, "the same, from constant memory"},
    {"tuned", launch_tuned, "each block keeps only the spheres that it can see"},
    {"mine", launch_mine, "yours, in exercise.cuh", DEMO_EXERCISE},
    {},
};

static long long sphere_count = 200;
static const DemoOption options[] = {
    {"spheres", DEMO_WHOLE, &sphere_count, "how many, up to 100,000 (default 200)", 1, 100000,
     "{513-611} {1-99}"},
    {},
};

static const Demo demo = {
    "ray_constant", "Traces a scene of random spheres.", DEMO_PICTURE, 800, 4096, kernels, options};

struct Allocations {
    unsigned char *guarded_pixels;
    Sphere *spheres;
};

static void free_device_memory(void *data) {
    HANDLE_ERROR(cudaFree(((Allocations *)data)->guarded_pixels));
    HANDLE_ERROR(cudaFree(((Allocations *)data)->spheres));
}

int main(int argc, char **argv) {
    const DemoSettings *settings = demo_start(&demo, argc, argv);
    demo_reserve(8, 4);
    const int width = settings->width, height = settings->height, count = (int)sphere_count;
    const size_t bytes = 4 * settings->count, sphere_bytes = count * sizeof(Sphere);
    demo_work(DEMO_BYTES, (double)bytes,
              "with the hidden spheres ruled out, all that must be done is to write the picture");

    Sphere *spheres = (Sphere *)demo_malloc(sphere_bytes);
    for (int i = 0; i < count; i++)
        spheres[i] = random_sphere();
    unsigned char *expected = (unsigned char *)demo_malloc(bytes);
    draw_on_cpu(expected, {spheres, count, width, height});

    Allocations device;
    HANDLE_ERROR(cudaMalloc(&device.guarded_pixels, demo_with_guards(bytes)));
    HANDLE_ERROR(cudaMalloc(&device.spheres, sphere_bytes));
    HANDLE_ERROR(cudaMemcpy(device.spheres, spheres, sphere_bytes, cudaMemcpyHostToDevice));
    if (count <= CONSTANT_SPHERES)
        HANDLE_ERROR(cudaMemcpyToSymbol(constant_spheres, spheres, sphere_bytes));
    else
        demo_skip("constant", "64 KiB of constant memory holds only 2,340 spheres");

    CPUBitmap bitmap(width, height, &device);
    Job job = {(unsigned char *)demo_watch_output(device.guarded_pixels, bitmap.get_ptr(), bytes),
               {device.spheres, count, width, height}};

    while (const DemoKernel *kernel = demo_next_kernel()) {
        kernel->launch(&job);
        HANDLE_ERROR(cudaMemcpy(bitmap.get_ptr(), job.pixels, bytes, cudaMemcpyDeviceToHost));
        demo_check_picture(bitmap.get_ptr(), expected, 1); // the lighting may round differently
        demo_time(&job);
    }
    free(spheres);
    free(expected);
    demo_finish();
    bitmap.display_and_exit(free_device_memory);
}
