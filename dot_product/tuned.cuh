// The end of dot_product's ladder. Advanced, and safe to skip.
#pragma once

#include "kernels.cuh"

// ---- tuned
// `shuffle` asks for only 8 bytes at a time, loses digits as its sums grow, and leaves the end of
// the job to the CPU. This kernel mends all three.

// Many short blocks end more evenly than one long block for each place on the GPU, which is worth
// 1% at 2^28. And as the grid depends on n alone, every GPU gives the same bits.
enum { MAX_TUNED_THREADS = 1024, MAX_TUNED_BLOCKS = 8192, LEAST_PER_THREAD = 16 };

// A float sum, and what rounding has taken from it. A double would do the same, but most GPUs are
// 32 to 64 times slower at those.
struct Compensated {
    float sum, lost;
};

static __device__ void add_product(Compensated *running, float a, float b) {
    const float next = fmaf(a, b, running->sum);
    running->lost += fmaf(a, b, running->sum - next);
    running->sum = next;
}

// The result is in thread 0.
static __device__ double block_sum(double value) {
    __shared__ double of_warp[MAX_TUNED_THREADS / WARP];
    value = warp_sum(value);
    if (threadIdx.x % WARP == 0) of_warp[threadIdx.x / WARP] = value;
    __syncthreads();
    if (threadIdx.x >= WARP) return 0; // only saves work
    return warp_sum(threadIdx.x < blockDim.x / WARP ? of_warp[threadIdx.x] : 0);
}

static __device__ double block_totals[MAX_TUNED_BLOCKS];
static __device__ unsigned blocks_done; // atomicInc wraps it back to 0, ready for the next launch

static __global__ void __launch_bounds__(MAX_TUNED_THREADS)
    dot_tuned(const float *a, const float *b, size_t n, Sums *sums) {
    const size_t thread = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    const size_t stride = (size_t)gridDim.x * blockDim.x, fours = n / 4;
    Compensated running[4] = {};
#pragma unroll 2
    for (size_t i = thread; i < fours; i += stride) {
        // __ldcs tells the caches that this will not be read again.
        const float4 x = __ldcs((const float4 *)a + i), y = __ldcs((const float4 *)b + i);
        add_product(&running[0], x.x, y.x);
        add_product(&running[1], x.y, y.y);
        add_product(&running[2], x.z, y.z);
        add_product(&running[3], x.w, y.w);
    }
    if (thread < n % 4) add_product(&running[0], a[4 * fours + thread], b[4 * fours + thread]);

    double sum = 0;
    for (int i = 0; i < 4; i++)
        sum += (double)running[i].sum + running[i].lost;
    sum = block_sum(sum);

    // Blocks cannot wait for each other, but each can take a ticket, and the last one adds up.
    // Its order is fixed, where atomicAdd's would change the last bits from run to run.
    bool is_last = false;
    if (threadIdx.x == 0) {
        block_totals[blockIdx.x] = sum;
        __threadfence(); // the total must be visible before the ticket is
        is_last = atomicInc(&blocks_done, gridDim.x - 1) == gridDim.x - 1;
    }
    if (!__syncthreads_or(is_last)) return;

    sum = 0;
#pragma unroll 8
    for (unsigned block = threadIdx.x; block < gridDim.x; block += blockDim.x)
        sum += __ldcg(&block_totals[block]); // from L2, which all the blocks share
    sum = block_sum(sum);
    if (threadIdx.x == 0) sums->total = sum;
}

static void launch_tuned(Job *job) {
    // Smaller blocks are 4% quicker at 2^20, and larger ones 0.3% quicker at 2^28.
    const size_t threads = job->n < 1 << 24 ? MAX_TUNED_THREADS / 2 : MAX_TUNED_THREADS;
    const unsigned blocks = min(blocks_for(job->n, threads * LEAST_PER_THREAD), MAX_TUNED_BLOCKS);
    dot_tuned<<<blocks, (unsigned)threads>>>(job->a, job->b, job->n, job->sums);
    HANDLE_ERROR(cudaGetLastError());

    // One rounding, in `sum - next`. `lost` is rounded too, at each turn, but is itself tiny.
    const double turns = 1 + ceil((double)job->n / 4 / blocks / (double)threads);
    job->roundings = 1 + turns * turns * FLT_EPSILON / 2;
    job->blocks = 0;
}
