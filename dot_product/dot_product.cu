// dot_product: the sum of a[i] * b[i]. Teaches reduction: how many threads arrive at one number.
//
//   shared   a halving tree in shared memory
//   shuffle  a grid that fills the GPU, and sums passed between registers
//   tuned    one launch, right to seven digits, and the same bits on every run
//
//   ./run dot_product
//   ./run dot_product --kernel divergent-barrier --sanitize
#include <float.h>

#include "common/book.h"
#include "common/demo.cuh"

// ---- The problem

enum { THREADS = 256, MAX_BLOCKS = 2048, WARP = 32 };
#define ALL_LANES 0xFFFFFFFF

// A kernel leaves either a sum for each block, which the CPU adds up, or the total.
struct Sums {
    double total;
    float of_block[MAX_BLOCKS];
};

struct Job {
    const float *a, *b; // on the device, as is sums
    Sums *sums;
    size_t n;
    int multiprocessors;

    // A launch sets these. No input is negative, so if a product passes through k roundings on
    // its way to the total, the total is off by at most k times a float's rounding error.
    unsigned blocks; // 0 if the kernel leaves the total
    double roundings;
};

// In pieces, so that even billions of terms cost the double only a few of its 16 digits.
static double dot_on_cpu(const float *a, const float *b, size_t n) {
    double sum = 0;
#pragma omp parallel for reduction(+ : sum)
    for (size_t first = 0; first < n; first += 65536) {
        double piece = 0;
        for (size_t i = first; i < n && i < first + 65536; i++)
            piece += (double)a[i] * b[i];
        sum += piece;
    }
    return sum;
}

static double add_up(const Sums *sums, unsigned blocks) {
    double total = blocks == 0 ? sums->total : 0;
    for (unsigned block = 0; block < blocks; block++)
        total += sums->of_block[block];
    return total;
}

// For a grid-stride loop, one for the product and one for each turn; then 8 for a tree of 256.
static double roundings_with(size_t n, unsigned blocks) {
    return 1 + ceil((double)n / blocks / THREADS) + 8;
}

static __device__ float sum_of_own_products(const float *a, const float *b, size_t n) {
    float sum = 0;
    const size_t stride = (size_t)gridDim.x * blockDim.x;
    for (size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride)
        sum += a[i] * b[i];
    return sum;
}

// ---- shared
// Each thread sums its own products. Then half of the threads add in the other half's sums, and
// so on down to one. Every round reads what the last one wrote, so each needs a barrier.

static __global__ void dot_shared(const float *a, const float *b, size_t n, Sums *sums) {
    __shared__ float partial[THREADS];
    partial[threadIdx.x] = sum_of_own_products(a, b, n);
    __syncthreads();
    for (unsigned half = THREADS / 2; half > 0; half /= 2) {
        if (threadIdx.x < half) partial[threadIdx.x] += partial[threadIdx.x + half];
        __syncthreads();
    }
    if (threadIdx.x == 0) sums->of_block[blockIdx.x] = partial[0];
}

static void launch_shared(Job *job) {
    job->blocks = min(32u, blocks_for(job->n, THREADS));
    job->roundings = roundings_with(job->n, job->blocks);
    dot_shared<<<job->blocks, THREADS>>>(job->a, job->b, job->n, job->sums);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- shuffle
// 32 blocks leave most of a modern GPU idle, so this grid fills it. The tree gets cheaper too: the
// lanes of a warp can read each other's registers, which leaves one barrier in place of nine.

template <typename Real> static __device__ Real warp_sum(Real value) {
    for (int distance = WARP / 2; distance > 0; distance /= 2)
        value += __shfl_down_sync(ALL_LANES, value, distance);
    return value; // in lane 0
}

static __global__ void dot_shuffle(const float *a, const float *b, size_t n, Sums *sums) {
    __shared__ float of_warp[THREADS / WARP];
    float sum = warp_sum(sum_of_own_products(a, b, n));
    if (threadIdx.x % WARP == 0) of_warp[threadIdx.x / WARP] = sum;
    __syncthreads();
    if (threadIdx.x >= WARP) return;
    sum = warp_sum(threadIdx.x < THREADS / WARP ? of_warp[threadIdx.x] : 0);
    if (threadIdx.x == 0) sums->of_block[blockIdx.x] = sum;
}

static void launch_shuffle(Job *job) {
    const unsigned full_gpu = min(8 * job->multiprocessors, MAX_BLOCKS);
    job->blocks = min(full_gpu, blocks_for(job->n, THREADS));
    job->roundings = roundings_with(job->n, job->blocks);
    dot_shuffle<<<job->blocks, THREADS>>>(job->a, job->b, job->n, job->sums);
    HANDLE_ERROR(cudaGetLastError());
}

#include "tuned.cuh"

// ---- divergent-barrier: WRONG ON PURPOSE
// It looks thrifty to make only the working threads wait. But a barrier is for the whole block.

static __global__ void dot_divergent(const float *a, const float *b, size_t n, Sums *sums) {
    __shared__ float partial[THREADS];
    partial[threadIdx.x] = sum_of_own_products(a, b, n);
    __syncthreads();
    for (unsigned half = THREADS / 2; half > 0; half /= 2) {
        if (threadIdx.x < half) {
            partial[threadIdx.x] += partial[threadIdx.x + half];
            __syncthreads();
        }
    }
    if (threadIdx.x == 0) sums->of_block[blockIdx.x] = partial[0];
}

static void launch_divergent(Job *job) {
    job->blocks = min(32u, blocks_for(job->n, THREADS));
    job->roundings = roundings_with(job->n, job->blocks);
    dot_divergent<<<job->blocks, THREADS>>>(job->a, job->b, job->n, job->sums);
    HANDLE_ERROR(cudaGetLastError());
}

#include "exercise.cuh"

// ---- The ladder

static const DemoKernel kernels[] = {
    {"shared", launch_shared, "at most 32 blocks, each with a halving tree in shared memory"},
    {"shuffle", launch_shuffle, "a grid that fills the GPU, and warp shuffles"},
    {"tuned", launch_tuned, "16-byte loads, compensated sums, and the last block adds up"},
    {"divergent-barrier", launch_divergent, "the barrier is inside the if", DEMO_DANGEROUS_PITFALL},
    {"mine", launch_mine, "yours, in exercise.cuh", DEMO_EXERCISE},
    {},
};

static const Demo demo = {
    "dot_product", "Sums the products of two arrays.", DEMO_ARRAY, 33 << 10, 1 << 28, kernels};

int main(int argc, char **argv) {
    const DemoSettings *settings = demo_start(&demo, argc, argv);
    demo_reserve(2 * sizeof(float), 2 * sizeof(float));
    const size_t n = settings->count, bytes = n * sizeof(float);
    demo_work(DEMO_BYTES, 2.0 * (double)bytes, "each multiply-add reads 8 bytes");

    float *a = (float *)demo_malloc(bytes), *b = (float *)demo_malloc(bytes);
#pragma omp parallel for
    for (size_t i = 0; i < n; i++) {
        a[i] = settings->random ? demo_random_float(2 * i) : (float)i;
        b[i] = settings->random ? demo_random_float(2 * i + 1) : (float)i;
    }
    const double expected = dot_on_cpu(a, b, n);

    float *device_a, *device_b;
    Sums sums, *guarded_sums;
    HANDLE_ERROR(cudaMalloc(&device_a, bytes));
    HANDLE_ERROR(cudaMalloc(&device_b, bytes));
    HANDLE_ERROR(cudaMalloc(&guarded_sums, demo_with_guards(sizeof sums)));
    HANDLE_ERROR(cudaMemcpy(device_a, a, bytes, cudaMemcpyHostToDevice));
    HANDLE_ERROR(cudaMemcpy(device_b, b, bytes, cudaMemcpyHostToDevice));
    Sums *device_sums = (Sums *)demo_watch_output(guarded_sums, &sums, sizeof sums);

    while (const DemoKernel *kernel = demo_next_kernel()) {
        Job job = {
            device_a, device_b, device_sums, n, settings->multiprocessors, 0, roundings_with(n, 1)};
        kernel->launch(&job);
        HANDLE_ERROR(cudaMemcpy(&sums, device_sums, sizeof sums, cudaMemcpyDeviceToHost));
        const double result = add_up(&sums, min(job.blocks, MAX_BLOCKS));
        demo_check_sum(result, expected, job.roundings * FLT_EPSILON / 2);
        demo_time(&job);
    }

    HANDLE_ERROR(cudaFree(device_a));
    HANDLE_ERROR(cudaFree(device_b));
    HANDLE_ERROR(cudaFree(guarded_sums));
    free(a);
    free(b);
    return demo_finish();
}
