// The device's limits, and what a reset clears. It prints only what every GPU agrees on.
#include <stdio.h>

#define SHOW(value) printf("%s = %d\n", #value, (int)(value))

__device__ int kept = 5;

__global__ void dynamic(int *out) {
    extern __shared__ int cells[];
    cells[0] = kept++;
    *out = cells[0];
}

__global__ void __launch_bounds__(128) bounded() {}

__global__ void allocate(int *out, size_t bytes) {
    void *memory = malloc(bytes);
    *out = memory != NULL;
    free(memory);
}

static int read_back(const int *out) {
    int value = -1;
    return cudaMemcpy(&value, out, sizeof value, cudaMemcpyDeviceToHost) ? -1 : value;
}

static void shared_memory(const cudaDeviceProp &device, int *out) {
    const int most = (int)device.sharedMemPerBlockOptin;
    const auto opt_in = cudaFuncAttributeMaxDynamicSharedMemorySize;
    SHOW(device.sharedMemPerBlock);
    dynamic<<<1, 1, 48 << 10>>>(out);
    SHOW(cudaGetLastError());
    dynamic<<<1, 1, (48 << 10) + 4>>>(out);
    SHOW(cudaGetLastError() != cudaSuccess);
    SHOW(cudaFuncSetAttribute(dynamic, opt_in, most + 1));
    SHOW(cudaGetLastError());
    SHOW(cudaFuncSetAttribute(dynamic, opt_in, most));
    dynamic<<<1, 1, most>>>(out);
    SHOW(cudaGetLastError());
    SHOW(read_back(out));

    int blocks = 0;
    SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, dynamic, 32, most));
    SHOW(blocks);
    SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, dynamic, 256, 0));
    SHOW(blocks * 256 == device.maxThreadsPerMultiProcessor);
}

static void launch_bounds() {
    cudaFuncAttributes attributes;
    SHOW(cudaFuncGetAttributes(&attributes, bounded));
    SHOW(attributes.maxThreadsPerBlock);
    bounded<<<1, 128>>>();
    SHOW(cudaGetLastError());
    bounded<<<1, 129>>>();
    SHOW(cudaGetLastError() != cudaSuccess);
}

int main() {
    cudaDeviceProp device;
    int *out, multiprocessors;
    size_t heap;
    SHOW(cudaGetDeviceProperties(&device, 0));
    SHOW(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0));
    SHOW(multiprocessors == device.multiProcessorCount);
    SHOW(cudaMalloc(&out, sizeof *out));
    shared_memory(device, out);
    launch_bounds();

    SHOW(cudaDeviceGetLimit(&heap, cudaLimitMallocHeapSize));
    SHOW(heap);
    allocate<<<1, 1>>>(out, 1 << 20);
    SHOW(read_back(out));
    allocate<<<1, 1>>>(out, 64 << 20);
    SHOW(read_back(out));

    SHOW(cudaDeviceReset());
    SHOW(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 128 << 20));
    SHOW(cudaMalloc(&out, sizeof *out));
    dynamic<<<1, 1, 4>>>(out);
    SHOW(read_back(out));
    allocate<<<1, 1>>>(out, 64 << 20);
    SHOW(read_back(out));
}
