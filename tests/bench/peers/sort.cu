#include <cub/device/device_radix_sort.cuh>

#include "../../../further/sort/ladder.cu"

// With no workspace, CUB only says how much it needs.
static void launch_cub(Job *job) {
    static void *workspace;
    static size_t bytes;
    HANDLE_ERROR(cub::DeviceRadixSort::SortKeys(workspace, bytes, job->in, job->out, (int)job->n));
    if (workspace) return;
    HANDLE_ERROR(cudaMalloc(&workspace, bytes));
    launch_cub(job);
}

static const DemoKernel peers[] = {{"cub", launch_cub, "cub::DeviceRadixSort", DEMO_BASELINE}, {}};

__attribute__((constructor)) static void add_peers() {
    demo_add_kernels(peers);
}
