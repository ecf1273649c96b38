// todays CASE: kernels with halves, wmma and templates, and a program that checks itself.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <mma.h>

#include <cstdio>
#include <string>

using namespace nvcuda;

__global__ void multiply_pairs(__half2 *values) {
    __half2 value = values[threadIdx.x];
    for (int i = 0; i < 16; i++)
        value = __hfma2(value, value, value);
    values[threadIdx.x] = value;
}

template <class T> __global__ void rescale(T *values) {
    values[threadIdx.x] = T((float)values[threadIdx.x] * 1.5f);
}

template <int ROW> __global__ void tile(float *out) {
    __shared__ __align__(32) half staged[16 * ROW];
    for (int i = (int)threadIdx.x; i < 16 * ROW; i += 32)
        staged[i] = 1;
    __syncwarp();
    wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> a;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> b;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums;
    wmma::fill_fragment(sums, 0);
    wmma::load_matrix_sync(a, staged, ROW);
    wmma::load_matrix_sync(b, staged, ROW);
    wmma::mma_sync(sums, a, b, sums);
    wmma::store_matrix_sync(out, sums, 16, wmma::mem_row_major);
}

template <int WAY> __global__ void exponential(float *values) {
    float value = values[threadIdx.x];
    if (WAY == 0) value = expf(value);
    if (WAY == 1) value = __expf(value);
    if (WAY == 2) asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(value));
    values[threadIdx.x] = value;
}

// Each of the eight values is loaded once. They are far apart, so that no two loads merge.
__global__ void outer_product(float *out) {
    __shared__ float staged[8][32];
    for (int i = 0; i < 8; i++)
        staged[i][threadIdx.x] = 1;
    __syncthreads();
    float sum = 0;
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++)
            sum += staged[i][threadIdx.x] * staged[4 + j][threadIdx.x];
    out[threadIdx.x] = sum;
}

__global__ void iterate(double *values) {
    double value = values[blockIdx.x * blockDim.x + threadIdx.x];
    for (int i = 0; i < 200; i++)
        value = value * value + 0.25;
    values[blockIdx.x * blockDim.x + threadIdx.x] = value;
}

__global__ void copy_halves(const half *in, half *out) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[i]; // narrow
}

__global__ void multiply_tiles(const float *a, float *c, unsigned n) {
    __shared__ float left[8][8], right[8][8];
    const unsigned x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * 8 + y,
                   column = blockIdx.x * 8 + x;
    float sum = 0;
    for (unsigned k = 0; k < n; k += 8) {
        left[y][x] = a[row * n + k + x];
        right[y][x] = a[(k + y) * n + column];
        __syncthreads();
        sum += left[x][y] * right[x][y];
        __syncthreads();
    }
    c[row * n + column] = sum;
}

__global__ void multiply(const float *a, float *c, unsigned n) {
    const unsigned row = blockIdx.y * 16 + threadIdx.y, column = blockIdx.x * 16 + threadIdx.x;
    float sum = 0;
    for (unsigned k = 0; k < n; k++)
        sum += (a[row * n + k] + 1) * (a[k * n + column] + 1);
    c[row * n + column] = sum;
}

static void check_at(unsigned n, const float *zeros, float *c) {
    static float result[4096 * 4096];
    multiply<<<dim3(n / 16, n / 16), dim3(16, 16)>>>(zeros, c, n);
    cudaMemcpy(result, c, sizeof(float) * n * n, cudaMemcpyDeviceToHost);
    for (unsigned i = 0; i < n * n; i++)
        if (result[i] != (float)n) abort();
    printf("%u right\n", n);
    fflush(stdout);
}

int main(int, char **arguments) {
    const std::string name = arguments[1];
    const size_t bytes = sizeof(float) * 4096 * 4096;
    void *in, *out;
    cudaMalloc(&in, bytes);
    cudaMalloc(&out, bytes);
    cudaMemset(in, 0, bytes);
    if (name == "counts") {
        multiply_pairs<<<1, 32>>>((__half2 *)in);
        rescale<<<1, 32>>>((half *)in);
        rescale<<<1, 32>>>((__nv_bfloat16 *)in);
        tile<16><<<1, 32>>>((float *)out);
        tile<24><<<1, 32>>>((float *)out);
        int multiprocessors;
        cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0);
        printf("%d\n", multiprocessors);
    }
    if (name == "prices") {
        exponential<0><<<1, 32>>>((float *)in);
        exponential<1><<<1, 32>>>((float *)in);
        exponential<2><<<1, 32>>>((float *)in);
        outer_product<<<1, 32>>>((float *)out);
    }
    if (name == "doubles") iterate<<<4096, 256>>>((double *)in);
    if (name == "narrow") copy_halves<<<1 << 16, 256>>>((half *)in, (half *)out);
    if (name == "tiled")
        multiply_tiles<<<dim3(256, 256), dim3(8, 8)>>>((float *)in, (float *)out, 2048);
    if (name == "checks_itself")
        for (const unsigned n : {64, 256, 4096})
            check_at(n, (float *)in, (float *)out);
    cudaFree(in);
    cudaFree(out);
}
