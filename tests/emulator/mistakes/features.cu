// The checks reach into groups, textures and libraries too.
#include <cooperative_groups.h>
#include <cublas_v2.h>

#include "cases.h"

namespace cg = cooperative_groups;

__global__ void swap_in_tile(int *out, bool wrong) {
    __shared__ int cells[N];
    // beyond_the_tile: warning: race in shared memory | __syncwarp
    cells[threadIdx.x] = 1;
    cg::tiled_partition<8>(cg::this_thread_block()).sync();
    out[threadIdx.x] = cells[threadIdx.x ^ (wrong ? 8 : 1)];
}

CASE(beyond_the_tile) {
    swap_in_tile<<<1, N>>>(zeros(), wrong);
}

__global__ void wait_for_grid() {
    // not_cooperative: error: grid.sync | cudaLaunchCooperativeKernel
    cg::this_grid().sync();
}

CASE(not_cooperative) {
    if (wrong) wait_for_grid<<<2, N>>>();
    if (!wrong) HANDLE_ERROR(cudaLaunchCooperativeKernel(wait_for_grid, 2, N, NULL));
}

static cudaResourceDesc new_array() {
    const cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
    cudaResourceDesc resource = {};
    HANDLE_ERROR(
        cudaMallocArray(&resource.res.array.array, &format, N, 1, cudaArraySurfaceLoadStore));
    return resource;
}

__global__ void fetch(cudaTextureObject_t line, int *out) {
    // unfilled_texture: warning: read of unwritten device memory | allocated at
    out[threadIdx.x] = tex2D<int>(line, (float)threadIdx.x, 0);
}

CASE(unfilled_texture) {
    const cudaResourceDesc resource = new_array();
    const cudaTextureDesc how = {};
    cudaTextureObject_t line;
    if (!wrong)
        HANDLE_ERROR(cudaMemcpy2DToArray(resource.res.array.array, 0, 0, zeros(), BYTES, BYTES, 1,
                                         cudaMemcpyDefault));
    HANDLE_ERROR(cudaCreateTextureObject(&line, &resource, &how, NULL));
    fetch<<<1, N>>>(line, zeros());
}

__global__ void paint(cudaSurfaceObject_t surface, int step) {
    // surface_in_elements: error: misaligned access | counts bytes
    surf2Dwrite(1, surface, (int)threadIdx.x * step, 0);
}

CASE(surface_in_elements) {
    const cudaResourceDesc resource = new_array();
    cudaSurfaceObject_t surface;
    HANDLE_ERROR(cudaCreateSurfaceObject(&surface, &resource));
    paint<<<1, N>>>(surface, wrong ? 1 : 4);
}

static const float one = 1;

static cublasHandle_t new_handle() {
    static cublasHandle_t handle; // so that it is no leak
    cublasCreate(&handle);
    return handle;
}

CASE(host_matrix) {
    float on_host[N] = {};
    // host_matrix: error: host pointer in a library call | cudaMalloc
    cublasSscal(new_handle(), N, &one, wrong ? on_host : zeros<float>(), 1);
}

CASE(vector_not_waited_for) {
    float *pinned;
    HANDLE_ERROR(cudaMallocHost(&pinned, BYTES));
    cublasGetVectorAsync(N, sizeof(float), zeros<float>(), 1, pinned, 1, 0);
    if (!wrong) HANDLE_ERROR(cudaStreamSynchronize(0));
    // vector_not_waited_for: warning: the host did not wait | cublasGetVectorAsync
    printf("%g\n", pinned[1]);
}

CASE(matrix_by_rows) {
    float *a = zeros<float>(), *x = zeros<float>(), *y = zeros<float>();
    // matrix_by_rows: warning: a library call failed | by columns
    cublasSgemv(new_handle(), CUBLAS_OP_N, 16, 4, &one, a, wrong ? 4 : 16, x, 1, &one, y, 1);
}
