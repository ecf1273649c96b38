#include "cases.h"

static int *managed() {
    int *data;
    HANDLE_ERROR(cudaMallocManaged(&data, BYTES));
    return data;
}

CASE(reads_early) {
    int *data = managed();
    fill<<<1, N>>>(data, 1);
    if (!wrong) HANDLE_ERROR(cudaDeviceSynchronize());
    // reads_early: warning: the host did not wait | kernel fill writes at .*managed.cu:[0-9]+
    printf("%d\n", data[3]);
}

__managed__ int total;
__global__ void add_one() {
    atomicAdd(&total, 1);
}

CASE(variable_read_early) {
    add_one<<<1, N>>>();
    while (!wrong && cudaStreamQuery(0) == cudaErrorNotReady) {
    }
    // variable_read_early: warning: the host did not wait | cudaDeviceSynchronize
    printf("%d\n", total);
}
