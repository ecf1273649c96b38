// ---- tuned
// `wide` is within 1% of the limit. What is left is the order in which memory is asked: it is
// fastest with long runs of reads, and then long runs of writes. So a block copies its whole tile
// into shared memory, without passing through registers, and writes only when all of it is there.
// Come back to this one after shared_sync.
#include <cuda_pipeline.h>

enum { TUNED_THREADS = 1024, TILE = 4 * TUNED_THREADS };

static __global__ void __launch_bounds__(TUNED_THREADS)
    add_tuned(const int *a, const int *b, int *c, size_t n) {
    __shared__ __align__(16) int tile_a[TILE], tile_b[TILE];
    const size_t first = (size_t)blockIdx.x * TILE;
    if (first + TILE > n) { // the last tile, cut short
        for (size_t i = first + threadIdx.x; i < n; i += TUNED_THREADS)
            c[i] = add(a[i], b[i]);
        return;
    }

    const unsigned own = 4 * threadIdx.x;
    __pipeline_memcpy_async(&tile_a[own], &a[first + own], sizeof(int4));
    __pipeline_memcpy_async(&tile_b[own], &b[first + own], sizeof(int4));
    __pipeline_commit();
    __pipeline_wait_prior(0); // for this thread's copies
    __syncthreads();          // and for everyone else's
#pragma unroll
    for (unsigned i = 0; i < TILE; i += TUNED_THREADS)
        c[first + i + threadIdx.x] = add(tile_a[i + threadIdx.x], tile_b[i + threadIdx.x]);
}

static void launch_tuned(Job *job) {
    add_tuned<<<blocks_for(job->n, TILE), TUNED_THREADS>>>(job->a, job->b, job->c, job->n);
    HANDLE_ERROR(cudaGetLastError());
}
