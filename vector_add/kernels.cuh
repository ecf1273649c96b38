// The steps of c = a + b, from one thread a block to the memory's limit.
//
//   blocks       one block for each element
//   threads      128 threads to a block
//   grid-stride  a fixed grid that loops
//   wide         16 bytes at a time
//   tuned        a tile at a time, through shared memory
//
//   ladder vector_add --size 10 --print
//   ladder vector_add --indices
#pragma once

#include "common/book.h"
#include "common/demo.cuh"

// ---- The problem

struct Job {
    const int *a, *b; // on the device, as is c
    int *c;
    size_t n;
};

// Overflow is undefined for int. For unsigned it wraps.
static __device__ int add(int a, int b) {
    return (int)((unsigned)a + (unsigned)b);
}

// ---- blocks
// Each block has one thread, and takes the element with its own number.

static __global__ void add_blocks(const int *a, const int *b, int *c) {
    const size_t i = blockIdx.x;
    c[i] = add(a[i], b[i]);
}

static void launch_blocks(Job *job) {
    add_blocks<<<(unsigned)job->n, 1>>>(job->a, job->b, job->c);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- threads
// A GPU runs threads in warps of 32, so `blocks` left 31 lanes of every 32 idle. Full blocks
// round the grid up, and the guard stops the spare threads of the last one.

static __global__ void add_threads(const int *a, const int *b, int *c, size_t n) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = add(a[i], b[i]);
}

static void launch_threads(Job *job) {
    const unsigned blocks = (unsigned)((job->n + 127) / 128);
    add_threads<<<blocks, 128>>>(job->a, job->b, job->c, job->n);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- grid-stride
// A loop frees the grid from the size of the data. But the book's 128 blocks of 128 are too few
// threads to keep a modern GPU's memory busy, so at large sizes this is a step down.

static __global__ void add_grid_stride(const int *a, const int *b, int *c, size_t n) {
    const size_t stride = (size_t)gridDim.x * blockDim.x;
    for (size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride)
        c[i] = add(a[i], b[i]);
}

static void launch_grid_stride(Job *job) {
    add_grid_stride<<<128, 128>>>(job->a, job->b, job->c, job->n);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- wide
// Memory is slow to answer, so its speed depends on how many bytes are asked for at once. In
// `threads` each thread asked for 8. Here it asks for 32, as two int4. cudaMalloc's pointers are
// aligned for that.

static __device__ int4 add_four(int4 a, int4 b) {
    return make_int4(add(a.x, b.x), add(a.y, b.y), add(a.z, b.z), add(a.w, b.w));
}

static __global__ void add_wide(const int *a, const int *b, int *c, size_t n) {
    const size_t first = 4 * ((size_t)blockIdx.x * blockDim.x + threadIdx.x);
    if (first + 4 <= n) {
        *(int4 *)(c + first) = add_four(*(const int4 *)(a + first), *(const int4 *)(b + first));
    } else {
        for (size_t i = first; i < n; i++) // the last 1 to 3 elements
            c[i] = add(a[i], b[i]);
    }
}

static void launch_wide(Job *job) {
    const unsigned blocks = blocks_for((job->n + 3) / 4, 256);
    add_wide<<<blocks, 256>>>(job->a, job->b, job->c, job->n);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- no-guard: WRONG ON PURPOSE
// The spare threads of the last block read and write past the end of the arrays.

static __global__ void add_no_guard(const int *a, const int *b, int *c) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    c[i] = add(a[i], b[i]);
}

static void launch_no_guard(Job *job) {
    add_no_guard<<<blocks_for(job->n, 128), 128>>>(job->a, job->b, job->c);
    HANDLE_ERROR(cudaGetLastError());
}
