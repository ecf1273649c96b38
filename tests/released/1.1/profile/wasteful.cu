// One kernel with every kind of waste, and one with none.
#include "common/book.h"

__constant__ float table[32];

__global__ void wasteful(float *out, int *total) {
    __shared__ float column[64][32];
    const int i = threadIdx.x;
    column[i][0] = table[i % 32]; // conflict // differ
    __syncthreads();
    out[i * 128] = column[0][0]; // strided
    atomicAdd(total, 1);         // collide </script><img src=y>
    if (i % 2)                   // divide
        for (int turn = 0; turn < 20; turn++)
            out[8192 + turn * 32 + i / 2] = 1;
}

__global__ void tidy(float *out) {
    out[blockIdx.x * blockDim.x + threadIdx.x] = 1;
}

int main(int argc, char **argv) {
    float *out;
    int *total;
    HANDLE_ERROR(cudaMalloc(&out, sizeof(float) << 25));
    HANDLE_ERROR(cudaMalloc(&total, sizeof *total));
    HANDLE_ERROR(cudaMemset(total, 0, sizeof *total));
    if (argc > 1) {
        tidy<<<strtol(argv[1], NULL, 10), 256>>>(out);
    } else {
        wasteful<<<1, 64>>>(out, total);
        wasteful<<<1, 64>>>(out, total);
        tidy<<<1, 48>>>(out);
    }
    HANDLE_ERROR(cudaDeviceSynchronize());
    puts("done");
}
