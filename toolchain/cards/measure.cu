// Measures this machine's GPU, and prints its card file. Each figure has one small kernel.
#include <mma.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <vector>

#include "common/book.h"

const int THREADS = 256, STEPS = 4096, CHAINS = 8;
const size_t BYTES = 512 << 20; // far more than any L2
static char *memory, *other;
static cudaDeviceProp gpu;

__global__ void empty() {}

__global__ void copy(const int4 *from, int4 *to) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    to[i] = from[i];
}

// Reads `count` vectors, `passes` times over, past L1. The memory holds no 1.
__global__ void read_vectors(int4 *from, unsigned count, int passes) {
    int seen = 0;
    for (int pass = 0; pass < passes; pass++)
        seen |=
            __ldcg(&from[((blockIdx.x + 97 * pass) * blockDim.x + threadIdx.x) & (count - 1)]).x;
    if (seen == 1) from->x = 0;
}

__global__ void follow(int *next, int hops) {
    int at = 0;
    for (int hop = 0; hop < hops; hop++)
        at = __ldcg(&next[at]);
    next[1] = at;
}

// The chains are independent, so that none waits for its own last result.
template <class Real, bool IS_SPECIAL> __global__ void compute(Real *out, Real x) {
    Real chains[CHAINS], sum = 0;
    for (int i = 0; i < CHAINS; i++)
        chains[i] = (Real)(threadIdx.x + i);
#pragma unroll 16
    for (int step = 0; step < STEPS; step++)
        for (Real &value : chains)
            value = IS_SPECIAL ? __sinf((float)value) : value * x + x;
    for (Real value : chains)
        sum += value;
    if (sum == -1) *out = sum;
}

__global__ void multiply_tiles(float *out, int steps) {
    using namespace nvcuda::wmma;
    fragment<matrix_a, 16, 16, 16, half, row_major> a;
    fragment<matrix_b, 16, 16, 16, half, col_major> b;
    fragment<accumulator, 16, 16, 16, float> sums[CHAINS];
    fill_fragment(a, half(*out));
    fill_fragment(b, half(*out));
    for (int i = 0; i < CHAINS; i++)
        fill_fragment(sums[i], (float)i);
    for (int step = 0; step < steps; step++)
        for (auto &sum : sums)
            mma_sync(sum, a, b, sum);
    for (auto &sum : sums)
        if (sum.x[0] == -1) store_matrix_sync(out, sum, 16, mem_row_major);
}

// A mask of 0 sends every thread to one address.
__global__ void add_atomically(float *totals, unsigned mask) {
    const size_t sector = (blockIdx.x * blockDim.x + threadIdx.x) * 2654435761u & mask;
    atomicAdd(&totals[8 * sector], 0.0f);
}

// The median time between two events around the work, with a cold L2.
template <class Work> static double microseconds(Work work) {
    cudaEvent_t start, stop;
    HANDLE_ERROR(cudaEventCreate(&start));
    HANDLE_ERROR(cudaEventCreate(&stop));
    float times[9];
    for (float &milliseconds : times) {
        read_vectors<<<BYTES / sizeof(int4) / THREADS, THREADS>>>((int4 *)other,
                                                                  BYTES / sizeof(int4), 1);
        HANDLE_ERROR(cudaEventRecord(start));
        work();
        HANDLE_ERROR(cudaEventRecord(stop));
        HANDLE_ERROR(cudaEventSynchronize(stop));
        HANDLE_ERROR(cudaGetLastError());
        HANDLE_ERROR(cudaEventElapsedTime(&milliseconds, start, stop));
    }
    std::sort(times, times + 9);
    HANDLE_ERROR(cudaEventDestroy(start));
    HANDLE_ERROR(cudaEventDestroy(stop));
    return 1000 * times[4];
}

static void print(const char *key, double value, const char *source) {
    printf("%-18s = %-8.5g # %s\n", key, value, source);
}

// Links `places` lines of memory, `apart` ints from each other, in one ring of random order.
static double nanoseconds_a_hop(int places, int apart, int hops) {
    std::vector<int> order(places), next((size_t)places * apart);
    std::iota(order.begin(), order.end(), 0);
    std::shuffle(order.begin(), order.end(), std::mt19937(places));
    for (int i = 0; i < places; i++)
        next[(size_t)order[i] * apart] = order[(i + 1) % places] * apart;
    HANDLE_ERROR(
        cudaMemcpy(memory, next.data(), next.size() * sizeof(int), cudaMemcpyHostToDevice));
    const double once = microseconds([=] { follow<<<1, 1>>>((int *)memory, hops); });
    const double twice = microseconds([=] { follow<<<1, 1>>>((int *)memory, 2 * hops); });
    return 1000 * (twice - once) / hops;
}

static void print_properties() {
    int kilohertz;
    HANDLE_ERROR(cudaDeviceGetAttribute(&kilohertz, cudaDevAttrClockRate, 0));
    printf("%-18s = %s\n%-18s = yes\n", "title", gpu.name, "measured");
    print("multiprocessors", gpu.multiProcessorCount, "from the driver");
    print("clock_mhz", kilohertz / 1e3, "from the driver");
    print("resident_warps", gpu.maxThreadsPerMultiProcessor / 32.0, "from the driver");
    print("resident_blocks", gpu.maxBlocksPerMultiProcessor, "from the driver");
    print("shared_kib", (double)gpu.sharedMemPerMultiprocessor / 1024, "from the driver");
    print("l2_mib", gpu.l2CacheSize / 1048576.0, "from the driver");
}

static void measure_memory(double launch) {
    const int blocks = BYTES / sizeof(int4) / THREADS, adds = 1 << 22;
    print("memory_gbs",
          2e-3 * BYTES /
              (microseconds([=] { copy<<<blocks, THREADS>>>((int4 *)other, (int4 *)memory); }) -
               launch),
          "a copy of 512 MiB");
    print("l2_gbs",
          1e-3 * 8192 * THREADS * 64 * sizeof(int4) /
              (microseconds([] { read_vectors<<<8192, THREADS>>>((int4 *)memory, 1 << 17, 64); }) -
               launch),
          "2 MiB, read over and over");
    print("same_atomic_ns", 1e3 / adds * microseconds([=] {
                                add_atomically<<<adds / THREADS, THREADS>>>((float *)memory, 0);
                            }),
          "atomicAdd on one float");
    print("spread_atomic_ns",
          1e3 / (4 * adds) * microseconds([=] {
              add_atomically<<<4 * adds / THREADS, THREADS>>>((float *)memory, 0xffff);
          }),
          "atomicAdd, scattered over 2 MiB");
    print("memory_latency_ns", nanoseconds_a_hop(1 << 17, 128, 2000),
          "links followed through 64 MiB");
    print("l2_latency_ns", nanoseconds_a_hop(1 << 10, 32, 2000), "links followed through 128 KiB");
}

static void measure_arithmetic() {
    const int blocks = gpu.multiProcessorCount * 16;
    const double operations = (double)blocks * THREADS * STEPS * CHAINS;
    print("float_tflops", 2e-6 * operations / microseconds([=] {
                              compute<float, false><<<blocks, THREADS>>>((float *)other, 0.5f);
                          }),
          "multiply-adds, as two each");
    print("double_tflops", 2e-6 * operations / microseconds([=] {
                               compute<double, false><<<blocks, THREADS>>>((double *)other, 0.5);
                           }),
          "the same in double");
    print("special_tops", 1e-6 * operations / microseconds([=] {
                              compute<float, true><<<blocks, THREADS>>>((float *)other, 0.5f);
                          }),
          "__sinf");
    print("tensor_tflops", 2e-6 * operations / 32 * 4096 / 8 / microseconds([=] {
                               multiply_tiles<<<blocks, THREADS>>>((float *)other, STEPS / 8);
                           }),
          "wmma on halves, summed in floats");
}

static void measure_copies() {
    const size_t bytes = 32 << 20;
    std::vector<char> pageable(bytes);
    char *pinned;
    HANDLE_ERROR(cudaMallocHost(&pinned, bytes));
    const auto upload = [](const char *from, size_t count) {
        return microseconds(
            [=] { HANDLE_ERROR(cudaMemcpy(memory, from, count, cudaMemcpyHostToDevice)); });
    };
    print("copy_us", upload(pinned, 4), "cudaMemcpy of 4 bytes");
    print("pinned_gbs", 1e-3 * bytes / upload(pinned, bytes),
          "32 MiB from cudaMallocHost's memory");
    print("pageable_gbs", 1e-3 * bytes / upload(pageable.data(), bytes),
          "32 MiB from malloc's memory");
    HANDLE_ERROR(cudaFreeHost(pinned));
}

int main() {
    HANDLE_ERROR(cudaGetDeviceProperties(&gpu, 0));
    HANDLE_ERROR(cudaMalloc(&memory, BYTES));
    HANDLE_ERROR(cudaMalloc(&other, BYTES));
    HANDLE_ERROR(cudaMemset(other, 0, BYTES));
    print_properties();
    const double launch = microseconds([] { empty<<<1, 32>>>(); });
    print("launch_us", launch, "events around an empty kernel");
    print("block_ns", 1e-3 * (microseconds([] { empty<<<1000000, 32>>>(); }) - launch),
          "a million empty blocks");
    measure_memory(launch);
    measure_arithmetic();
    measure_copies();
    HANDLE_ERROR(cudaFree(memory));
    HANDLE_ERROR(cudaFree(other));
}
