// Finds the distance from each of N points on a line to one more: first in C, then in CUDA.
//
//   ladder dist_array/dist_array.cu
#include <math.h>
#include <stdio.h>

#include "common/book.h"

#define N 64
#define THREADS 32 // in each block

// In C, a loop counts through the elements.
void distances_on_cpu(const float *x, float *out, int n, float ref) {
    for (int i = 0; i < n; i++)
        out[i] = fabsf(x[i] - ref);
}

// In CUDA, the launch does the counting. The loop's body is the kernel, and its test is the guard.
__global__ void distances(const float *x, float *out, int n, float ref) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = fabsf(x[i] - ref);
}

int main(void) {
    const float ref = 0.5f;
    float x[N], out[N], expected[N];
    for (int i = 0; i < N; i++)
        x[i] = (float)i / (N - 1); // evenly from 0 to 1

    float *device_x, *device_out;
    HANDLE_ERROR(cudaMalloc(&device_x, sizeof x));
    HANDLE_ERROR(cudaMalloc(&device_out, sizeof out));
    HANDLE_ERROR(cudaMemcpy(device_x, x, sizeof x, cudaMemcpyHostToDevice));

    // Arrays have to be on the device. Plain values, such as N and ref, travel with the launch.
    distances<<<(N + THREADS - 1) / THREADS, THREADS>>>(device_x, device_out, N, ref);
    HANDLE_ERROR(cudaGetLastError());
    HANDLE_ERROR(cudaMemcpy(out, device_out, sizeof out, cudaMemcpyDeviceToHost));

    // One subtraction rounds alike on both sides, so these floats must be exactly equal.
    distances_on_cpu(x, expected, N, ref);
    int wrong = 0;
    for (int i = 0; i < N; i++) {
        printf("i = %2d, distance from %f to %f is %f\n", i, ref, x[i], out[i]);
        if (out[i] != expected[i]) wrong++;
    }
    printf("%d of %d distances differ from the CPU's\n", wrong, N);

    HANDLE_ERROR(cudaFree(device_x));
    HANDLE_ERROR(cudaFree(device_out));
    return wrong == 0 ? 0 : 1;
}
