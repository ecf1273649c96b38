// C = AB, through tiles in shared memory. See task.md.
#include <stdio.h>

#include "common/book.h" // HANDLE_ERROR(call) stops the program if a CUDA call fails

enum { TILE = 16 };

__global__ void matmul_kernel(const float *a, const float *b, float *c, int m, int n, int k) {
    // Your kernel here.
}

// The matrices are on the device. A is m x k, B is k x n, and C is m x n.
void matmul(const float *a, const float *b, float *c, int m, int n, int k) {
    // Your launch here.
}

int main(void) {
    enum { SIDE = 64 };
    static float host[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        host[i] = 1;
    float *ones, *c;
    HANDLE_ERROR(cudaMalloc(&ones, sizeof host));
    HANDLE_ERROR(cudaMalloc(&c, sizeof host));
    HANDLE_ERROR(cudaMemcpy(ones, host, sizeof host, cudaMemcpyHostToDevice));
    HANDLE_ERROR(cudaMemset(c, 0, sizeof host));
    matmul(ones, ones, c, SIDE, SIDE, SIDE);
    HANDLE_ERROR(cudaMemcpy(host, c, sizeof host, cudaMemcpyDeviceToHost));
    printf("the last element is %g, and should be %d\n", host[SIDE * SIDE - 1], SIDE);
    HANDLE_ERROR(cudaFree(ones));
    HANDLE_ERROR(cudaFree(c));
    return 0;
}
