// --indices: each thread writes one of its own numbers to its own element, and the host prints
// them.
#pragma once

#include "common/book.h"

enum Fact { A_CONSTANT, BLOCK_X, THREAD_X, BLOCK_Y, THREAD_Y, GLOBAL_INDEX, FACTS };

static __global__ void write_fact(int *out, Fact fact) {
    const unsigned x = blockIdx.x * blockDim.x + threadIdx.x;
    const unsigned y = blockIdx.y * blockDim.y + threadIdx.y;
    const unsigned i = y * gridDim.x * blockDim.x + x;
    const unsigned facts[FACTS] = {7, blockIdx.x, threadIdx.x, blockIdx.y, threadIdx.y, i};
    out[i] = (int)facts[fact];
}

enum { INDICES_SHOWN = 16 };

static void print_array(const char *label, const int *device_out, unsigned width) {
    int out[INDICES_SHOWN] = {};
    HANDLE_ERROR(cudaMemcpy(out, device_out, sizeof out, cudaMemcpyDeviceToHost));
    for (unsigned i = 0; i < INDICES_SHOWN; i++) {
        if (i % width == 0) printf("  %-14s", i == 0 ? label : "");
        printf("%3d%s", out[i], (i + 1) % width == 0 ? "\n" : "");
    }
}

static void show_launch(dim3 grid, dim3 block, int *device_out) {
    const char *labels[FACTS] = {"a constant", "blockIdx.x",  "threadIdx.x",
                                 "blockIdx.y", "threadIdx.y", "global index"};
    const unsigned width = grid.x * block.x;
    HANDLE_ERROR(cudaMemset(device_out, 0, INDICES_SHOWN * sizeof(int)));
    print_array("cudaMemset", device_out, width);
    for (int fact = 0; fact < FACTS; fact++) {
        if (width == INDICES_SHOWN && (fact == BLOCK_Y || fact == THREAD_Y)) continue;
        write_fact<<<grid, block>>>(device_out, (Fact)fact);
        HANDLE_ERROR(cudaGetLastError());
        if (width < INDICES_SHOWN) printf("\n");
        print_array(labels[fact], device_out, width);
    }
}

static int show_indices(const char *device_name) {
    int *device_out;
    HANDLE_ERROR(cudaMalloc(&device_out, INDICES_SHOWN * sizeof(int)));
    printf("On %s, 4 blocks of 4 threads:\n", device_name);
    show_launch(4, 4, device_out);
    printf("\n2x2 blocks of 2x2 threads, with y = 0 in the first line:\n");
    show_launch(dim3(2, 2), dim3(2, 2), device_out);
    HANDLE_ERROR(cudaFree(device_out));
    return 0;
}
