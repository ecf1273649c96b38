// Multiplies a sparse matrix by a vector. Only the entries that are not zero are stored.
//
//   ladder further/sparse/sparse.cu
#include <stdio.h>

#include "common/book.h"

#define ROWS 1000
#define MOST_ENTRIES (ROWS * 8)

// Row r has the entries from starts[r] up to starts[r + 1]. Each has a column and a value.
struct Matrix {
    int starts[ROWS + 1];
    int columns[MOST_ENTRIES];
    float values[MOST_ENTRIES];
};

__global__ void multiply(const Matrix *a, const float *x, float *y) {
    const int row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= ROWS) return;
    float sum = 0; // which is the answer for an empty row
    for (int i = a->starts[row]; i < a->starts[row + 1]; i++)
        sum += a->values[i] * x[a->columns[i]];
    y[row] = sum;
}

static Matrix a;
static float x[ROWS], y[ROWS], expected[ROWS];

// Rows have 0 to 8 entries. Small whole numbers add up exactly, in any order.
static void make_problem(void) {
    for (int i = 0; i < ROWS; i++)
        x[i] = (float)(i % 10);
    for (int row = 0, count = 0; row < ROWS; row++) {
        for (int j = 0; j < row % 9; j++, count++) {
            a.columns[count] = (row + 37 * j) % ROWS;
            a.values[count] = (float)(j + 1);
            expected[row] += a.values[count] * x[a.columns[count]];
        }
        a.starts[row + 1] = count;
    }
}

int main(void) {
    make_problem();
    Matrix *device_a;
    float *device_x, *device_y;
    HANDLE_ERROR(cudaMalloc(&device_a, sizeof a));
    HANDLE_ERROR(cudaMalloc(&device_x, sizeof x));
    HANDLE_ERROR(cudaMalloc(&device_y, sizeof y));
    HANDLE_ERROR(cudaMemcpy(device_a, &a, sizeof a, cudaMemcpyHostToDevice));
    HANDLE_ERROR(cudaMemcpy(device_x, x, sizeof x, cudaMemcpyHostToDevice));

    multiply<<<(ROWS + 255) / 256, 256>>>(device_a, device_x, device_y);
    HANDLE_ERROR(cudaGetLastError());
    HANDLE_ERROR(cudaMemcpy(y, device_y, sizeof y, cudaMemcpyDeviceToHost));

    int wrong = 0;
    for (int row = 0; row < ROWS; row++)
        if (y[row] != expected[row]) wrong++;
    printf("%d of %d rows differ from the CPU's\n", wrong, ROWS);

    HANDLE_ERROR(cudaFree(device_a));
    HANDLE_ERROR(cudaFree(device_x));
    HANDLE_ERROR(cudaFree(device_y));
    return wrong == 0 ? 0 : 1;
}
