// Multiplies two matrices, a tile at a time through shared memory.
//
//   ladder further/matmul/matmul.cu --profile
#include <stdio.h>

#include "common/book.h"

#define M 100 // C is M x N, A is M x K, and B is K x N
#define N 120
#define K 70
#define TILE 16

__global__ void multiply(const float *a, const float *b, float *c, int m, int n, int k) {
    __shared__ float a_tile[TILE][TILE], b_tile[TILE][TILE];
    const int x = threadIdx.x, y = threadIdx.y;
    const int column = blockIdx.x * TILE + x, row = blockIdx.y * TILE + y;

    float sum = 0;
    for (int first = 0; first < k; first += TILE) {
        // Each thread loads one element of each tile. Past an edge it loads 0, which adds nothing.
        a_tile[y][x] = row < m && first + x < k ? a[row * k + first + x] : 0;
        b_tile[y][x] = first + y < k && column < n ? b[(first + y) * n + column] : 0;
        __syncthreads(); // the tiles are whole

        for (int i = 0; i < TILE; i++)
            sum += a_tile[y][i] * b_tile[i][x];
        __syncthreads(); // every thread has finished with them
    }
    if (row < m && column < n) c[row * n + column] = sum;
}

int main(void) {
    // Small whole numbers, so that no sum is rounded and the results must be equal.
    static float a[M * K], b[K * N], c[M * N];
    for (int i = 0; i < M * K; i++)
        a[i] = (float)(i % 9);
    for (int i = 0; i < K * N; i++)
        b[i] = (float)(i % 7 - 2);

    float *device_a, *device_b, *device_c;
    HANDLE_ERROR(cudaMalloc(&device_a, sizeof a));
    HANDLE_ERROR(cudaMalloc(&device_b, sizeof b));
    HANDLE_ERROR(cudaMalloc(&device_c, sizeof c));
    HANDLE_ERROR(cudaMemcpy(device_a, a, sizeof a, cudaMemcpyHostToDevice));
    HANDLE_ERROR(cudaMemcpy(device_b, b, sizeof b, cudaMemcpyHostToDevice));

    const dim3 blocks((N + TILE - 1) / TILE, (M + TILE - 1) / TILE);
    multiply<<<blocks, dim3(TILE, TILE)>>>(device_a, device_b, device_c, M, N, K);
    HANDLE_ERROR(cudaGetLastError());
    HANDLE_ERROR(cudaMemcpy(c, device_c, sizeof c, cudaMemcpyDeviceToHost));

    int wrong = 0;
    for (int row = 0; row < M; row++) {
        for (int column = 0; column < N; column++) {
            float sum = 0;
            for (int i = 0; i < K; i++)
                sum += a[row * K + i] * b[i * N + column];
            if (c[row * N + column] != sum) wrong++;
        }
    }
    printf("%d of %d elements differ from the CPU's\n", wrong, M * N);

    HANDLE_ERROR(cudaFree(device_a));
    HANDLE_ERROR(cudaFree(device_b));
    HANDLE_ERROR(cudaFree(device_c));
    return wrong == 0 ? 0 : 1;
}
