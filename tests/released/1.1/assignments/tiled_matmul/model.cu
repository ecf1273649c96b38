// C = AB, through tiles in shared memory.
#include "common/book.h"

enum { TILE = 16 };

__global__ void matmul_kernel(const float *a, const float *b, float *c, int m, int n, int k) {
    __shared__ float a_tile[TILE][TILE], b_tile[TILE][TILE];
    const int x = threadIdx.x, y = threadIdx.y;
    const int column = blockIdx.x * TILE + x, row = blockIdx.y * TILE + y;
    float sum = 0;
    for (int first = 0; first < k; first += TILE) {
        a_tile[y][x] = row < m && first + x < k ? a[row * k + first + x] : 0;
        b_tile[y][x] = first + y < k && column < n ? b[(first + y) * n + column] : 0;
        __syncthreads();
        for (int i = 0; i < TILE; i++)
            sum += a_tile[y][i] * b_tile[i][x];
        __syncthreads(); // before the tiles are overwritten
    }
    if (row < m && column < n) c[row * n + column] = sum;
}

void matmul(const float *a, const float *b, float *c, int m, int n, int k) {
    const dim3 grid((n + TILE - 1) / TILE, (m + TILE - 1) / TILE);
    matmul_kernel<<<grid, dim3(TILE, TILE)>>>(a, b, c, m, n, k);
    HANDLE_ERROR(cudaGetLastError());
}
