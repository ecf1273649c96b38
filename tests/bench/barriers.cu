// barriers N [alone]: the seconds that a matrix product takes as a C loop, and as a kernel with two
// barriers for each tile. With `alone`, the loop is left out.
#include <math.h>
#include <time.h>

#include "common/book.h"

enum { TILE = 16 };

__global__ void square(const float *matrix, float *product, int n) {
    __shared__ float left[TILE][TILE], right[TILE][TILE];
    const int x = threadIdx.x, y = threadIdx.y;
    const int column = blockIdx.x * TILE + x, row = blockIdx.y * TILE + y;
    float sum = 0;
    for (int first = 0; first < n; first += TILE) {
        left[y][x] = matrix[row * n + first + x];
        right[y][x] = matrix[(first + y) * n + column];
        __syncthreads();
        for (int k = 0; k < TILE; k++)
            sum += left[y][k] * right[k][x];
        __syncthreads();
    }
    product[row * n + column] = sum;
}

static double seconds() {
    timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

int main(int argc, char **argv) {
    const int n = (int)strtol(argv[1], NULL, 10), checked = argc > 2 ? n : n * n;
    const size_t bytes = sizeof(float) * n * n;
    float *matrix = (float *)calloc(3, bytes), *wanted = matrix + n * n, *found = wanted + n * n,
          *on_device;
    for (int i = 0; i < n * n; i++)
        matrix[i] = (float)(i % 11);
    HANDLE_ERROR(cudaMalloc(&on_device, 2 * bytes));
    HANDLE_ERROR(cudaMemcpy(on_device, matrix, bytes, cudaMemcpyHostToDevice));

    const double start = seconds();
    for (int i = 0; i < checked; i++) {
        const float *row = matrix + i / n * n, *column = matrix + i % n;
        float sum = 0;
        for (int k = 0; k < n; k++)
            sum += row[k] * column[k * n];
        wanted[i] = sum;
    }
    const double middle = seconds();
    square<<<dim3(n / TILE, n / TILE), dim3(TILE, TILE)>>>(on_device, on_device + n * n, n);
    HANDLE_ERROR(cudaMemcpy(found, on_device + n * n, bytes, cudaMemcpyDeviceToHost));
    printf("%f %f\n", middle - start, seconds() - middle);
    const bool differs = memcmp(found, wanted, sizeof(float) * checked) != 0;
    free(matrix);
    return differs;
}
