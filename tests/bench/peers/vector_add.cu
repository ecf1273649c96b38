// vector_add, with CUB as one more kernel: the same data, timer and check.
#include "../../../vector_add/ladder.cu"

#if __has_include(<cub/device/device_transform.cuh>) // from CUDA 12.9
#include <cub/device/device_transform.cuh>

struct Add {
    __device__ int operator()(int a, int b) const {
        return add(a, b);
    }
};

static void launch_cub(Job *job) {
    HANDLE_ERROR(cub::DeviceTransform::Transform(cuda::std::make_tuple(job->a, job->b), job->c,
                                                 job->n, Add()));
}

static const DemoKernel peers[] = {{"cub", launch_cub, "cub::DeviceTransform"}, {}};

__attribute__((constructor)) static void add_peers() {
    demo_add_kernels(peers);
}
#endif
