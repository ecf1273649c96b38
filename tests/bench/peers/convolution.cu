#include "../../../further/convolution/ladder.cu"

#include "copy.cuh"

#ifdef WITH_LIBRARY
#include <algorithm>
#include <nppi_filtering_functions.h>

// With a 3x3 filter NPP repeats the edge's pixels whatever lies beyond, so the edge is done again.
static __global__ void mend_edge(Picture in, float *out, const float *filter) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x, far = blockIdx.y % 2;
    const int x = blockIdx.y < 2 ? i : far * (in.width - 1),
              y = blockIdx.y < 2 ? far * (in.height - 1) : i;
    float sum = 0;
    for (int j = 0; j < 9; j++)
        sum += filter[j] * pixel_at(in, x + j % 3 - 1, y + j / 3 - 1);
    if (is_inside(in, x, y)) out[(size_t)y * in.width + x] = sum;
}

// NPP cannot take the pixels outside for zeros, so it gets a copy with a border, which is not
// timed. It also reads its filter backwards.
static void launch_npp(Job *job) {
    static float *bordered, *backwards;
    const int r = job->radius, count = (int)(side * side),
              row_bytes = job->in.width * (int)sizeof(float),
              pitch = (row_bytes + 2 * 128 + 511) / 512 * 512;
    const size_t bytes = (size_t)pitch * (job->in.height + 2 * r),
                 inset = ((size_t)pitch * r + 128) / sizeof(float);
    static NppStreamContext context;
    if (!bordered) {
        float filter[MOST_SIDE * MOST_SIDE];
        make_filter(filter);
        std::reverse(filter, filter + count);
        HANDLE_ERROR(cudaMalloc(&backwards, sizeof filter));
        HANDLE_ERROR(cudaMemcpy(backwards, filter, sizeof filter, cudaMemcpyHostToDevice));
        HANDLE_ERROR(cudaMalloc(&bordered, bytes));
        HANDLE_ERROR(cudaMemset(bordered, 0, bytes));
        HANDLE_ERROR(cudaMemcpy2D(bordered + inset, pitch, job->in.pixels, row_bytes, row_bytes,
                                  job->in.height, cudaMemcpyDeviceToDevice));
        cudaDeviceProp gpu;
        HANDLE_ERROR(cudaGetDeviceProperties(&gpu, 0));
        context.nMultiProcessorCount = gpu.multiProcessorCount;
        context.nMaxThreadsPerMultiProcessor = gpu.maxThreadsPerMultiProcessor;
        context.nMaxThreadsPerBlock = gpu.maxThreadsPerBlock;
        context.nSharedMemPerBlock = gpu.sharedMemPerBlock;
        context.nCudaDevAttrComputeCapabilityMajor = gpu.major;
        context.nCudaDevAttrComputeCapabilityMinor = gpu.minor;
    }
    const NppStatus status = nppiFilter_32f_C1R_Ctx(bordered + inset, pitch, job->out, row_bytes,
                                                    {job->in.width, job->in.height}, backwards,
                                                    {(int)side, (int)side}, {r, r}, context);
    if (status < 0) demo_refuse("NPP failed with status %d", status);
    const dim3 edges(blocks_for(max(job->in.width, job->in.height), 256), 4);
    if (r == 1) mend_edge<<<edges, 256>>>(job->in, job->out, job->filter);
}
#endif

static void launch_copy(Job *job) {
    copy_filled(job->out, sizeof(float) * job->in.width * job->in.height);
}

static const DemoKernel peers[] = {
#ifdef WITH_LIBRARY
    {"npp", launch_npp, "nppiFilter_32f_C1R", DEMO_BASELINE},
#endif
    {"copy", launch_copy, "cudaMemcpy of as many bytes", DEMO_BASELINE | DEMO_ONLY_FILLS},
    {},
};

__attribute__((constructor)) static void add_peers() {
    demo_add_kernels(peers);
}
