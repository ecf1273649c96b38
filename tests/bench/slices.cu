// slices N: makes N launches, each on its own row of one buffer.
#include "common/book.h"

enum { ROW = 64 };

__global__ void increment(float *row) {
    row[threadIdx.x] += 1;
}

int main(int, char **argv) {
    const size_t rows = strtoul(argv[1], NULL, 10);
    float *buffer;
    HANDLE_ERROR(cudaMalloc(&buffer, rows * ROW * sizeof(float)));
    HANDLE_ERROR(cudaMemset(buffer, 0, rows * ROW * sizeof(float)));
    for (size_t row = 0; row < rows; row++)
        increment<<<1, ROW>>>(buffer + row * ROW);
    HANDLE_ERROR(cudaFree(buffer));
}
