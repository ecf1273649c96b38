// Thrust's vectors and algorithms, mixed with a kernel and with memory from cudaMalloc.
#include <stdio.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>
#include <thrust/sort.h>

// The emulator's headers use this name, so they are shielded from it. Thrust's must still be found.
#define I threadIdx.x

__global__ void scramble(int *values) {
    values[I] = (int)I * 37 % 64;
}

struct Square {
    __host__ __device__ int operator()(int x) const {
        return x * x;
    }
};

struct OnDevice {
    __host__ __device__ int operator()(int) const {
#ifdef __CUDA_ARCH__
        return 1;
#else
        return 0;
#endif
    }
};

int main(int argc, char **) try {
    thrust::device_vector<int> values(64);
    int *raw = thrust::raw_pointer_cast(values.data()), *own;
    scramble<<<1, 63 + argc>>>(raw);
    thrust::sort(values.begin(), values.end());
    cudaMalloc(&own, 64 * sizeof(int));
    thrust::transform(values.begin(), values.end(), thrust::device_pointer_cast(own), Square());
    const thrust::host_vector<int> back = values;
    int last;
    cudaMemcpy(&last, own + 63, sizeof last, cudaMemcpyDeviceToHost);
    printf("%d %d %d %d\n", back[5], (int)values[6], last,
           thrust::reduce(thrust::device, own, own + 64));
    thrust::transform(values.begin(), values.end(), values.begin(), OnDevice());
    // Added in turn, these would come to 9998.6.
    const thrust::device_vector<float> tenths(100000, 0.1f);
    if (values[9] != 1 || fabsf(thrust::reduce(tenths.begin(), tenths.end()) - 1e4f) > 0.1f)
        return 1;
} catch (...) {
    return 1;
}
