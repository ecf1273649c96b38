// timing_loop LAUNCHES: multiplies the same matrices again and again, as a tutorial's timer does.
#include "common/book.h"

enum { SIDE = 1024, TILE = 16, BYTES = sizeof(float) * SIDE * SIDE };

__global__ void square(const float *in, float *out) {
    const unsigned column = blockIdx.x * TILE + threadIdx.x, row = blockIdx.y * TILE + threadIdx.y;
    float sum = 1;
    for (int k = 0; k < SIDE; k++)
        sum += in[row * SIDE + k] * in[k * SIDE + column];
    out[row * SIDE + column] = sum;
}

int main(int, char **argv) {
    float *in, *out, corner = 0;
    HANDLE_ERROR(cudaMalloc(&in, BYTES));
    HANDLE_ERROR(cudaMalloc(&out, BYTES));
    HANDLE_ERROR(cudaMemset(in, 0, BYTES));
    for (long left = strtol(argv[1], NULL, 10); left > 0; left--)
        square<<<dim3(SIDE / TILE, SIDE / TILE), dim3(TILE, TILE)>>>(in, out);
    HANDLE_ERROR(cudaMemcpy(&corner, out, sizeof corner, cudaMemcpyDeviceToHost));
    HANDLE_ERROR(cudaFree(in));
    HANDLE_ERROR(cudaFree(out));
    return corner != 1;
}
