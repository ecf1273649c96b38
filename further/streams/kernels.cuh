// The steps of c = a + b from host memory to host memory, where the copies decide the time.
//
//   pageable  copy, add and copy back, from malloc's memory
//   pinned    the same from pinned memory
//   streams   in pieces, on two streams
//   tuned     with the way back paced: see tuned.cuh
//
//   ladder streams
#pragma once

#include "common/book.h"
#include "common/demo.cuh"

// ---- The problem

struct Arrays {
    int *a, *b, *c;
};

struct Transfer {
    Arrays pageable, pinned, device; // the first two hold the same inputs
    size_t n;
    cudaStream_t streams[2];
    cudaEvent_t uploaded; // for `tuned`
    double upload_cycles; // likewise
};

static __global__ void add_piece(Arrays arrays, size_t first, size_t end) {
    const size_t i = first + (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < end) arrays.c[i] = (int)((unsigned)arrays.a[i] + (unsigned)arrays.b[i]);
}

// Each of these only puts work in the stream's queue, for `count` elements from `first` on.

static void upload(const Transfer *job, Arrays from, size_t first, size_t count,
                   cudaStream_t stream) {
    const size_t bytes = count * sizeof(int);
    HANDLE_ERROR(cudaMemcpyAsync(job->device.a + first, from.a + first, bytes,
                                 cudaMemcpyHostToDevice, stream));
    HANDLE_ERROR(cudaMemcpyAsync(job->device.b + first, from.b + first, bytes,
                                 cudaMemcpyHostToDevice, stream));
}

static void add_and_download(const Transfer *job, Arrays to, size_t first, size_t count,
                             cudaStream_t stream) {
    add_piece<<<blocks_for(count, 256), 256, 0, stream>>>(job->device, first, first + count);
    HANDLE_ERROR(cudaGetLastError());
    HANDLE_ERROR(cudaMemcpyAsync(to.c + first, job->device.c + first, count * sizeof(int),
                                 cudaMemcpyDeviceToHost, stream));
}

// ---- pageable
// The GPU cannot reach malloc's memory, so the driver first copies it to a buffer that it can.

static void run_pageable(const Transfer *job) {
    upload(job, job->pageable, 0, job->n, 0);
    add_and_download(job, job->pageable, 0, job->n, 0);
    HANDLE_ERROR(cudaDeviceSynchronize());
}

// ---- pinned
// Pinned memory crosses the bus directly, but the three stages still take turns.

static void run_pinned(const Transfer *job) {
    upload(job, job->pinned, 0, job->n, 0);
    add_and_download(job, job->pinned, 0, job->n, 0);
    HANDLE_ERROR(cudaDeviceSynchronize());
}

// ---- streams
// The bus carries both directions at once. Work in one stream keeps its order, and work in two may
// overlap. So deal pieces to two, and one comes down while the next goes up.

static void queue_pieces(const Transfer *job) {
    const size_t piece = min((job->n + 3) / 4, (size_t)1 << 21);
    for (size_t first = 0; first < job->n; first += piece) {
        const size_t count = min(job->n - first, piece);
        cudaStream_t stream = job->streams[first / piece % 2];
        upload(job, job->pinned, first, count, stream);
        add_and_download(job, job->pinned, first, count, stream);
    }
}

static void run_streams(const Transfer *job) {
    queue_pieces(job);
    HANDLE_ERROR(cudaDeviceSynchronize());
}
