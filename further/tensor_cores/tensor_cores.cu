// Multiplies two matrices on the tensor cores: C = A B', where B' is B transposed.
// One warp makes 16 x 16 elements of C, and each call of mma_sync does 4,096 multiply-adds.
//
//   ladder further/tensor_cores/tensor_cores.cu
#include <mma.h>
#include <stdio.h>

#include "common/book.h"

namespace wmma = nvcuda::wmma;

#define SIDE 16 // of a fragment. The matrices' sides must be multiples of it
#define M 96
#define N 64
#define K 128

// A block is one warp. All 32 lanes make every call together, and each holds a part of a fragment.
__global__ void multiply(const half *a, const half *b, float *c) {
    const int top = blockIdx.y * SIDE, left = blockIdx.x * SIDE;

    // A row of B is a column of B', so B' is "column major".
    wmma::fragment<wmma::matrix_a, SIDE, SIDE, SIDE, half, wmma::row_major> from_a;
    wmma::fragment<wmma::matrix_b, SIDE, SIDE, SIDE, half, wmma::col_major> from_b;

    // The factors have 16 bits, but the sums are floats, so their errors stay small.
    wmma::fragment<wmma::accumulator, SIDE, SIDE, SIDE, float> sums;
    wmma::fill_fragment(sums, 0.0f);

    for (int k = 0; k < K; k += SIDE) {
        wmma::load_matrix_sync(from_a, &a[top * K + k], K); // K elements from one row to the next
        wmma::load_matrix_sync(from_b, &b[left * K + k], K);
        wmma::mma_sync(sums, from_a, from_b, sums);
    }
    wmma::store_matrix_sync(&c[top * N + left], sums, N, wmma::mem_row_major);
}

static half a[M * K], b[N * K];
static float c[M * N];

int main(void) {
    // Small whole numbers, so that nothing rounds and the two results must be equal.
    for (int i = 0; i < M * K; i++)
        a[i] = __float2half((float)(i % 7 - 3));
    for (int i = 0; i < N * K; i++)
        b[i] = __float2half((float)(i % 11 - 5));

    half *dev_a, *dev_b;
    float *dev_c;
    HANDLE_ERROR(cudaMalloc(&dev_a, sizeof a));
    HANDLE_ERROR(cudaMalloc(&dev_b, sizeof b));
    HANDLE_ERROR(cudaMalloc(&dev_c, sizeof c));
    HANDLE_ERROR(cudaMemcpy(dev_a, a, sizeof a, cudaMemcpyHostToDevice));
    HANDLE_ERROR(cudaMemcpy(dev_b, b, sizeof b, cudaMemcpyHostToDevice));

    multiply<<<dim3(N / SIDE, M / SIDE), 32>>>(dev_a, dev_b, dev_c);
    HANDLE_ERROR(cudaGetLastError());

    HANDLE_ERROR(cudaMemcpy(c, dev_c, sizeof c, cudaMemcpyDeviceToHost));
    HANDLE_ERROR(cudaFree(dev_a));
    HANDLE_ERROR(cudaFree(dev_b));
    HANDLE_ERROR(cudaFree(dev_c));

    int wrong = 0;
    for (int row = 0; row < M; row++) {
        for (int column = 0; column < N; column++) {
            float sum = 0;
            for (int k = 0; k < K; k++)
                sum += __half2float(a[row * K + k]) * __half2float(b[column * K + k]);
            wrong += c[row * N + column] != sum;
        }
    }
    printf("%d of %d elements differ from the CPU's\n", wrong, M * N);
    return wrong ? 1 : 0;
}
