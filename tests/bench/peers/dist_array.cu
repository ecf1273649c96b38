// dist_array, with CUB as one more kernel: the same data, timer and check.
#include "../../../dist_array/ladder.cu"

#if __has_include(<cub/device/device_transform.cuh>) // from CUDA 12.9
#include <cub/device/device_transform.cuh>

struct DistanceFrom {
    float point;
    __device__ float operator()(float x) const {
        return fabsf(x - point);
    }
};

static void launch_cub(Job *job) {
    HANDLE_ERROR(cub::DeviceTransform::Transform(job->x, job->out, job->n, DistanceFrom{job->ref}));
}

static const DemoKernel peers[] = {{"cub", launch_cub, "cub::DeviceTransform"}, {}};

__attribute__((constructor)) static void add_peers() {
    demo_add_kernels(peers);
}
#endif
