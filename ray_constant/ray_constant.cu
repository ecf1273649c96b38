// Traces a scene of spheres that lies in constant memory, and times the kernel with events.
//
//   ladder ray_constant/ray_constant.cu
//
// Each pixel looks straight down z, and takes its colour from the nearest sphere that it meets.
// fmaf(a, b, c) is a * b + c with one rounding. With it, both sides choose the same sphere.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/book.h"
#include "common/cpu_bitmap.h"

#define SIDE 800
#define SPHERES 200

struct Sphere {
    float r, g, b, x, y, z, radius;
};

// Every thread reads these, and none may write them. They need no cudaMalloc.
__constant__ Sphere spheres[SPHERES];

__global__ void trace(uchar4 *pixels) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= SIDE || y >= SIDE) return;

    const int ray_x = x - SIDE / 2, ray_y = y - SIDE / 2;
    uchar4 colour = make_uchar4(0, 0, 0, 255);
    float nearest = -INFINITY;
    for (int i = 0; i < SPHERES; i++) {
        const Sphere *s = &spheres[i];
        const float dx = ray_x - s->x, dy = ray_y - s->y;
        const float square = fmaf(-dx, dx, fmaf(-dy, dy, s->radius * s->radius)); // of the height
        if (square <= 0 || s->z + sqrtf(square) <= nearest) continue; // missed, or hidden
        nearest = s->z + sqrtf(square);
        const float light = 255 * sqrtf(square) / s->radius;
        colour = make_uchar4(s->r * light, s->g * light, s->b * light, 255);
    }
    pixels[y * SIDE + x] = colour;
}

// Whether the CPU finds the same colour for this ray, to within one level.
bool cpu_agrees(uchar4 p, const Sphere *scene, int ray_x, int ray_y) {
    float nearest = -INFINITY;
    int r = 0, g = 0, b = 0;
    for (const Sphere *s = scene; s < scene + SPHERES; s++) {
        const float dx = ray_x - s->x, dy = ray_y - s->y;
        if (fabsf(dx) > s->radius || fabsf(dy) > s->radius) continue;
        const float square = fmaf(-dx, dx, fmaf(-dy, dy, s->radius * s->radius));
        if (square <= 0 || s->z + sqrtf(square) <= nearest) continue;
        nearest = s->z + sqrtf(square);
        const float light = 255 * sqrtf(square) / s->radius;
        r = s->r * light, g = s->g * light, b = s->b * light;
    }
    return abs(p.x - r) <= 1 && abs(p.y - g) <= 1 && abs(p.z - b) <= 1 && p.w == 255;
}

float random_up_to(float most) {
    return most * (float)((double)rand() / RAND_MAX);
}

int main(void) {
    Sphere scene[SPHERES];
    srand(1);
    for (int i = 0; i < SPHERES; i++)
        scene[i] = {random_up_to(1),          random_up_to(1),          random_up_to(1),
                    random_up_to(1000) - 500, random_up_to(1000) - 500, random_up_to(1000) - 500,
                    random_up_to(100) + 20};
    HANDLE_ERROR(cudaMemcpyToSymbol(spheres, scene, sizeof scene));

    CPUBitmap bitmap(SIDE, SIDE);
    uchar4 *pixels = (uchar4 *)bitmap.get_ptr(), *device_pixels;
    HANDLE_ERROR(cudaMalloc(&device_pixels, bitmap.image_size()));

    // A launch returns at once. Events are timestamps that the GPU takes when it gets to them.
    cudaEvent_t start, stop;
    HANDLE_ERROR(cudaEventCreate(&start));
    HANDLE_ERROR(cudaEventCreate(&stop));
    HANDLE_ERROR(cudaEventRecord(start));
    trace<<<dim3((SIDE + 15) / 16, (SIDE + 15) / 16), dim3(16, 16)>>>(device_pixels);
    HANDLE_ERROR(cudaGetLastError());
    HANDLE_ERROR(cudaEventRecord(stop));
    HANDLE_ERROR(cudaEventSynchronize(stop));
    float milliseconds;
    HANDLE_ERROR(cudaEventElapsedTime(&milliseconds, start, stop));
    printf("the kernel took %.3f ms\n", milliseconds);

    HANDLE_ERROR(cudaMemcpy(pixels, device_pixels, bitmap.image_size(), cudaMemcpyDeviceToHost));
    HANDLE_ERROR(cudaFree(device_pixels));
    HANDLE_ERROR(cudaEventDestroy(start));
    HANDLE_ERROR(cudaEventDestroy(stop));

    int wrong = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            if (!cpu_agrees(pixels[y * SIDE + x], scene, x - SIDE / 2, y - SIDE / 2)) wrong++;
    printf("%d of %d pixels differ from the CPU's\n", wrong, SIDE * SIDE);
    if (wrong > 0) return 1;

    bitmap.display_and_exit(); // in a window, or in ray_constant.png if there is no display
}
