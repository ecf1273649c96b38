// dot_product, with CUB and cuBLAS as two more kernels: the same data, timer and check.
// Both leave their answer on the device, as `tuned` does, and set themselves up before timing.
#include <cub/device/device_reduce.cuh>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>

#include "../../../dot_product/ladder.cu"

// Their order of summation is their own affair, so they get the bound of a grid that fills the GPU.
static void expect_one_float(Job *job) {
    job->blocks = 1;
    job->roundings = roundings_with(job->n, job->multiprocessors) + 8;
}

struct Multiply {
    __host__ __device__ float operator()(thrust::tuple<float, float> pair) const {
        return thrust::get<0>(pair) * thrust::get<1>(pair);
    }
};

static void launch_cub(Job *job) {
    static void *workspace;
    static size_t bytes;
    const auto products =
        thrust::make_transform_iterator(thrust::make_zip_iterator(job->a, job->b), Multiply());
    if (!workspace) {
        HANDLE_ERROR(
            cub::DeviceReduce::Sum(NULL, bytes, products, job->sums->of_block, (int)job->n));
        HANDLE_ERROR(cudaMalloc(&workspace, bytes));
    }
    HANDLE_ERROR(
        cub::DeviceReduce::Sum(workspace, bytes, products, job->sums->of_block, (int)job->n));
    expect_one_float(job);
}

#ifdef WITH_LIBRARY
#include "cublas.cuh"

static void launch_cublas(Job *job) {
    handle_cublas(cublasSdot(cublas(CUBLAS_POINTER_MODE_DEVICE), (int)job->n, job->a, 1, job->b, 1,
                             job->sums->of_block));
    expect_one_float(job);
}
#endif

static const DemoKernel peers[] = {
    {"cub", launch_cub, "cub::DeviceReduce over the products"},
#ifdef WITH_LIBRARY
    {"cublas", launch_cublas, "cublasSdot"},
#endif
    {},
};

__attribute__((constructor)) static void add_peers() {
    demo_add_kernels(peers);
}
