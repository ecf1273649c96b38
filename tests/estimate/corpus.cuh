// What the kernels of the corpus share: their inputs, and how one is timed.
#pragma once
#include <algorithm>
#include <vector>

#include "common/book.h"

const int N = 1 << 24, SIDE = 4096;

// a and b hold reals from 0 to 1, and keys holds whole numbers below N, all at random.
static float *a, *b, *c;
static int *keys, *counts;
static const char *only_job;
static int repeats = 1;

template <class T, class Make> static T *upload(Make make) {
    std::vector<T> host(N);
    std::generate(host.begin(), host.end(), make);
    T *device;
    HANDLE_ERROR(cudaMalloc(&device, N * sizeof(T)));
    HANDLE_ERROR(cudaMemcpy(device, host.data(), N * sizeof(T), cudaMemcpyHostToDevice));
    return device;
}

static int next_key() {
    static unsigned long long state = 1;
    state = state * 6364136223846793005 + 1442695040888963407;
    return (int)(state >> 40);
}

static float next_real() {
    return (float)next_key() / N;
}

// The options are [REPEATS [JOB]].
static void prepare(int count, char **options) {
    if (count > 0) repeats = (int)strtol(options[0], NULL, 10);
    if (count > 1) only_job = options[1];
    a = upload<float>(next_real), b = upload<float>(next_real), c = upload<float>(next_real);
    keys = upload<int>(next_key), counts = upload<int>(next_key);
}

// Reads enough other memory to leave nothing of the inputs in L2.
static __global__ void flush_cache(const int4 *other, int *never) {
    if (other[blockIdx.x * blockDim.x + threadIdx.x].x == 1) *never = 1;
}

// Prints the job, the way in which it is done, and the median time in microseconds.
template <class Launch> void measure(const char *job, const char *way, Launch launch) {
    const int OTHER_BYTES = 256 << 20;
    static int4 *other;
    if (only_job && strcmp(job, only_job) != 0) return;
    if (!other && repeats > 1) {
        HANDLE_ERROR(cudaMalloc(&other, OTHER_BYTES));
        HANDLE_ERROR(cudaMemset(other, 0, OTHER_BYTES));
    }
    cudaEvent_t start, stop;
    HANDLE_ERROR(cudaEventCreate(&start));
    HANDLE_ERROR(cudaEventCreate(&stop));
    std::vector<float> times(repeats);
    for (float &milliseconds : times) {
        HANDLE_ERROR(cudaMemsetAsync(counts, 0, 1024 * sizeof(int)));
        if (other) flush_cache<<<OTHER_BYTES / sizeof(int4) / 256, 256>>>(other, counts);
        HANDLE_ERROR(cudaEventRecord(start));
        launch();
        HANDLE_ERROR(cudaEventRecord(stop));
        HANDLE_ERROR(cudaEventSynchronize(stop));
        HANDLE_ERROR(cudaGetLastError());
        HANDLE_ERROR(cudaEventElapsedTime(&milliseconds, start, stop));
    }
    std::sort(times.begin(), times.end());
    printf("%s %s %.2f\n", job, way, 1000 * times[repeats / 2]);
    HANDLE_ERROR(cudaEventDestroy(start));
    HANDLE_ERROR(cudaEventDestroy(stop));
}

#define MEASURE(job, way, ...) measure(#job, #way, [] { __VA_ARGS__; })

static __device__ int thread_x() {
    return blockIdx.x * blockDim.x + threadIdx.x;
}
static __device__ int thread_y() {
    return blockIdx.y * blockDim.y + threadIdx.y;
}
static __device__ int all_threads() {
    return gridDim.x * blockDim.x;
}

static __device__ float warp_sum(float value) {
    for (int offset = 16; offset > 0; offset /= 2)
        value += __shfl_xor_sync(~0u, value, offset);
    return value;
}

static __device__ float block_sum(float value) {
    __shared__ float partial[1024];
    __syncthreads();
    partial[threadIdx.x] = value;
    __syncthreads();
    for (int half = blockDim.x / 2; half > 0; half /= 2) {
        if (threadIdx.x < half) partial[threadIdx.x] += partial[threadIdx.x + half];
        __syncthreads();
    }
    return partial[0];
}
