// The checks reach into groups, textures and libraries too.
#include <cooperative_groups.h>
#include <cublas_v2.h>
#include <mma.h>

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

CASE(transposed_in_place) {
    float *a = zeros<float>(), *c = wrong ? a : zeros<float>();
    // transposed_in_place: warning: a library call failed | another array
    cublasSgeam(new_handle(), CUBLAS_OP_T, CUBLAS_OP_N, 8, 8, &one, a, 8, &one, c, 8, c, 8);
}

CASE(no_increment) {
    float *a = zeros<float>(), *x = zeros<float>(), *y = zeros<float>();
    // no_increment: warning: a library call failed | An increment is 0
    cublasSgemv(new_handle(), CUBLAS_OP_N, 8, 8, &one, a, 8, x, !wrong, &one, y, 1);
}

static cudaTextureObject_t line_of_integers() {
    cudaResourceDesc resource = {};
    const cudaTextureDesc how = {};
    cudaTextureObject_t texture;
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear = {zeros(), cudaCreateChannelDesc<int>(), BYTES};
    HANDLE_ERROR(cudaCreateTextureObject(&texture, &resource, &how, NULL));
    return texture;
}

__global__ void fetch_by_kind(cudaTextureObject_t line, int *out, bool wrong) {
    // wrong_fetch: warning: texture fetch of the wrong kind | Use tex1Dfetch
    *out = wrong ? tex1D<int>(line, 1) : tex1Dfetch<int>(line, 1);
}

CASE(wrong_fetch) {
    fetch_by_kind<<<1, 1>>>(line_of_integers(), zeros(), wrong);
}

__global__ void fetch_by_type(cudaTextureObject_t line, float *out, bool wrong) {
    // wrong_texel: warning: texture fetch of the wrong type | gives integers
    *out = wrong ? tex1Dfetch<float>(line, 1) : (float)tex1Dfetch<int>(line, 1);
}

CASE(wrong_texel) {
    fetch_by_type<<<1, 1>>>(line_of_integers(), zeros<float>(), wrong);
}

__global__ void count_up(int *total, bool wrong) {
    int own = 0;
    // local_atomic: error: atomic on local memory | plain arithmetic
    atomicAdd(wrong ? &own : total, 1);
}

CASE(local_atomic) {
    count_up<<<1, 1>>>(zeros(), wrong);
}

namespace wmma = nvcuda::wmma;

__global__ void load_tiles(const half *memory, int start, int stride) {
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> tile;
    // tile_start: warning: misaligned access to a wmma tile | multiple of 32 bytes
    wmma::load_matrix_sync(tile, memory + start, 16);
    // tile_stride: error: misaligned access to a wmma tile | Its ldm
    wmma::load_matrix_sync(tile, memory, stride);
}

CASE(tile_start) {
    load_tiles<<<1, 32>>>(zeros<half>(512), wrong ? 8 : 16, 16);
}

CASE(tile_stride) {
    load_tiles<<<1, 32>>>(zeros<half>(512), 0, wrong ? 17 : 24);
}

__global__ void multiply_tiles(const half *in, float *out, unsigned storing_lanes) {
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> b;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums;
    wmma::fill_fragment(sums, 0.0f);
    wmma::load_matrix_sync(a, in, 16);
    wmma::load_matrix_sync(b, in, 16);
    // half_a_warp: error: warp operation cannot complete | a multiple of 32 threads
    wmma::mma_sync(sums, a, b, sums);
    if (threadIdx.x >= storing_lanes) return;
    // one_lane_stores_tile: error: warp operation cannot complete | lane 1 has ended
    wmma::store_matrix_sync(out, sums, 16, wmma::mem_row_major);
}

CASE(half_a_warp) {
    multiply_tiles<<<1, wrong ? 16 : 32>>>(zeros<half>(256), zeros<float>(256), 32);
}

CASE(one_lane_stores_tile) {
    multiply_tiles<<<1, 32>>>(zeros<half>(256), zeros<float>(256), wrong ? 1 : 32);
}

static cudaStream_t new_stream() {
    cudaStream_t stream;
    HANDLE_ERROR(cudaStreamCreate(&stream));
    return stream;
}

CASE(escaped_launch) {
    cudaStream_t captured = new_stream(), other = new_stream();
    cudaGraph_t graph;
    int *out = zeros();
    HANDLE_ERROR(cudaStreamBeginCapture(captured, cudaStreamCaptureModeGlobal));
    // escaped_launch: warning: work that escapes a capture | ran at once
    fill<<<1, N, 0, wrong ? other : captured>>>(out, 1);
    HANDLE_ERROR(cudaStreamEndCapture(captured, &graph));
}

CASE(allocation_in_capture) {
    cudaStream_t stream = new_stream();
    cudaGraph_t graph;
    int *made;
    HANDLE_ERROR(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    // allocation_in_capture: note: this call spoils a capture | except with cudaMallocAsync
    const bool failed = wrong ? cudaMalloc(&made, BYTES) : cudaMallocAsync(&made, BYTES, stream);
    if ((cudaStreamEndCapture(stream, &graph) != cudaSuccess) != failed) abort();
    cudaGetLastError();
}
