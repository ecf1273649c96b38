#include "cases.h"

__device__ int counter;
__constant__ int table[N];
static int values[2 * N];

CASE(direction) {
    // direction: warning: a CUDA call failed | should be cudaMemcpyDeviceToHost
    cudaMemcpy(values, zeros(), BYTES, wrong ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost);
}

CASE(copy_size) {
    // copy_size: warning: a CUDA call failed | 256 bytes
    cudaMemcpy(zeros(), values, BYTES << wrong, cudaMemcpyHostToDevice);
}

CASE(address_of_symbol) {
    // address_of_symbol: warning: a CUDA call failed | &
    if (wrong) cudaMemcpyToSymbol(&counter, values, 4);
    if (!wrong) cudaMemcpyToSymbol(counter, values, 4);
}

CASE(block_too_large) {
    // block_too_large: warning: a launch failed | at most 1024 threads
    fill<<<1, 1024 + wrong>>>(zeros(1025), 1);
}

CASE(host_buffer_too_small) {
    void *buffer = malloc(wrong ? N : BYTES);
    // host_buffer_too_small: warning: copy past the end of a host buffer | room for 64
    cudaMemcpy(buffer, zeros(), BYTES, cudaMemcpyDeviceToHost);
}

CASE(variable_on_host) {
    int value = 0;
    // variable_on_host: warning: device variable used on the host | cudaMemcpyFromSymbol
    if (wrong) value = *(volatile int *)&counter;
    if (!wrong) HANDLE_ERROR(cudaMemcpyFromSymbol(&value, counter, sizeof value));
    printf("%d\n", value);
}

CASE(variable_in_copy) {
    void *to = table;
    if (!wrong) HANDLE_ERROR(cudaGetSymbolAddress(&to, table));
    // variable_in_copy: warning: (device variable used on the host|a CUDA call failed) | cudaMemcpyToSymbol
    cudaMemcpy(to, values, BYTES, cudaMemcpyHostToDevice);
}

CASE(device_pointer_in_library) {
    const char *text = wrong ? zeros<char>() : "text";
    // device_pointer_in_library: error: device pointer used on the host | cudaMemcpy
    printf("%zu\n", strlen(text));
}

CASE(free_for_cuda_free) {
    // free_for_cuda_free: error: memory freed by the wrong call | cudaFree
    wrong ? free(zeros()) : HANDLE_ERROR(cudaFree(zeros()));
}

CASE(cuda_free_for_pinned) {
    void *pinned;
    HANDLE_ERROR(cudaMallocHost(&pinned, BYTES));
    // cuda_free_for_pinned: warning: a CUDA call failed | cudaFreeHost
    if (wrong) cudaFree(pinned);
    if (!wrong) cudaFreeHost(pinned);
}

CASE(memset_float) {
    // memset_float: note: cudaMemset sets bytes | small kernel
    cudaMemset(unwritten<float>(), wrong ? 1.0f : 0.0f, BYTES);
}

CASE(leak) {
    for (int turn = 0; turn < 20; turn++) {
        void *memory;
        // leak: note: memory leak | 20 times
        HANDLE_ERROR(cudaMalloc(&memory, BYTES));
        if (!wrong) HANDLE_ERROR(cudaFree(memory));
    }
}
