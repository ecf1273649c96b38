// The end of vector_add's ladder. Advanced, and safe to skip.
#pragma once

#include <cuda_pipeline.h>

#include "kernels.cuh"

// ---- tuned
// `wide` is within 2% of the best. What is left is the order in which memory is asked: it is
// fastest with long runs of reads, and then long runs of writes. So a block copies its whole tile
// into shared memory, without passing through registers, and writes only when all of it is there.
// Come back to this one after shared_sync.

// Two such blocks fit on a multiprocessor, and ask for 64 KiB at once. Faster memory needs more in
// flight: 48 KiB would do for an H100, but costs an H200 4%.
enum { TUNED_THREADS = 1024, TILE = 4 * TUNED_THREADS };

static __global__ void __launch_bounds__(TUNED_THREADS)
    add_tuned(const int *a, const int *b, int *c, size_t n) {
    __shared__ int4 tiles[2][TUNED_THREADS];
    const size_t first = (size_t)blockIdx.x * TILE;
    if (first + TILE > n) { // the last tile, cut short
        for (size_t i = first + threadIdx.x; i < n; i += TUNED_THREADS)
            c[i] = add(a[i], b[i]);
        return;
    }

    // Half of the threads fetch a's tile, and half b's.
    const unsigned half = TUNED_THREADS / 2, which = threadIdx.x / half;
    const int4 *from = (const int4 *)((which == 0 ? a : b) + first);
    for (unsigned i = threadIdx.x % half; i < TUNED_THREADS; i += half)
        __pipeline_memcpy_async(&tiles[which][i], &from[i], sizeof(int4));
    __pipeline_commit();
    __pipeline_wait_prior(0); // for this thread's copies
    __syncthreads();          // and for everyone else's

    // __stcs tells the caches that this will not be needed soon.
    __stcs((int4 *)(c + first) + threadIdx.x,
           add_four(tiles[0][threadIdx.x], tiles[1][threadIdx.x]));
}

static void launch_tuned(Job *job) {
    add_tuned<<<blocks_for(job->n, TILE), TUNED_THREADS>>>(job->a, job->b, job->c, job->n);
    HANDLE_ERROR(cudaGetLastError());
}
