// Small runs whose accesses can be worked out by hand. The argument chooses one.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__constant__ int offsets[2] = {100, 200};

__global__ void flip(const int *in, int *out, int *total) {
    __shared__ int tile[4];
    tile[threadIdx.x] = in[blockIdx.x * 4 + threadIdx.x]; // fill
    __syncthreads();
    out[blockIdx.x * 4 + threadIdx.x] = tile[3 - threadIdx.x] + offsets[blockIdx.x]; // drain
    if (threadIdx.x == 0) atomicAdd(total, 1);                                       // count
}

__global__ void guarded(float *halves, int n) {
    const int i = (int)(blockIdx.x * blockDim.x + threadIdx.x);
    if (i < n) halves[i] = (float)i / 2; // </script><img src=x onerror=alert(1)> guard
}

__global__ void racy(int *out) {
    extern __shared__ int line[];
    line[threadIdx.x] = (int)threadIdx.x;
    out[threadIdx.x] = line[63 - threadIdx.x];
}

__global__ void by_columns(const float *matrix, float *sums, int width, int height) {
    float sum = 0;
    for (int x = 0; x < width; x++)
        sum += matrix[threadIdx.x % height * width + x]; // strided
    sums[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

__global__ void tree(int *out) {
    __shared__ int sums[8];
    sums[threadIdx.x] = (int)threadIdx.x + 1;
    for (unsigned half = 4; half > 0; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half) sums[threadIdx.x] += sums[threadIdx.x + half];
    }
    const int next = __shfl_down_sync(0xFF, (int)threadIdx.x * 11, 1, 8); // shuffle
    if (threadIdx.x == 0) *out = sums[0] + next;
}

template <class T> static T *zeros(size_t count) {
    T *array;
    cudaMalloc(&array, count * sizeof(T));
    cudaMemset(array, 0, count * sizeof(T));
    return array;
}

int main(int, char **argv) {
    const auto is = [&](const char *name) { return strcmp(argv[1], name) == 0; };
    int *numbers = zeros<int>(64);
    if (is("flip")) flip<<<2, 4>>>(numbers + 8, numbers + 32, zeros<int>(1));
    if (is("short")) guarded<<<2, 8>>>(zeros<float>(20), 13);
    if (is("overrun")) guarded<<<3, 8>>>(zeros<float>(20), 24);
    if (is("null")) guarded<<<1, 8>>>(nullptr, 8);
    if (is("race")) racy<<<1, 64, 256>>>(numbers);
    if (is("rows")) by_columns<<<1, 32>>>(zeros<float>(32 * 12), zeros<float>(32), 12, 32);
    if (is("tree") || is("abort")) tree<<<1, 8>>>(numbers);
    if (is("wide")) guarded<<<8192, 256>>>(zeros<float>(1 << 21), (1 << 21) - 5);
    if (is("deep"))
        by_columns<<<8, 1024>>>(zeros<float>(1024 * 300), zeros<float>(8192), 300, 1024);
    for (int i = 0; is("many") && i < 300; i++)
        guarded<<<64, 256>>>(zeros<float>(1 << 14), 1 << 14);
    cudaDeviceSynchronize();
    puts("done");
    fflush(stdout);
    if (is("abort")) abort();
}
