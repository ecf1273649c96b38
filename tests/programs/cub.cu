// NVIDIA's own CUB: some of its warp, block and device algorithms, each against the CPU.
#include <algorithm>
#include <cub/cub.cuh>
#include <numeric>
#include <vector>

#include "common/book.h"

enum { THREADS = 128, EACH = 4, TILE = THREADS * EACH, COUNT = 20000 };

struct Larger {
    __device__ int operator()(int a, int b) const {
        return a < b ? b : a;
    }
};

struct IsEven {
    __device__ bool operator()(int value) const {
        return value % 2 == 0;
    }
};

// Gives the running totals of the sorted tile, and then its largest value and warp 0's sums.
__global__ void by_block(const int *in, int *out) {
    typedef cub::BlockLoad<int, THREADS, EACH, cub::BLOCK_LOAD_WARP_TRANSPOSE> Load;
    typedef cub::BlockRadixSort<int, THREADS, EACH> Sort;
    typedef cub::BlockScan<int, THREADS> Scan;
    typedef cub::BlockReduce<int, THREADS> Reduce;
    __shared__ union {
        Load::TempStorage load;
        Sort::TempStorage sort;
        Scan::TempStorage scan;
        Reduce::TempStorage reduce;
    } storage;
    __shared__ cub::WarpReduce<float>::TempStorage for_sums[THREADS / 32];
    __shared__ cub::WarpScan<int>::TempStorage for_scans[THREADS / 32];
    int items[EACH], scanned;
    Load(storage.load).Load(in, items);
    __syncthreads();
    const int largest = Reduce(storage.reduce).Reduce(items, Larger());
    __syncthreads();
    Sort(storage.sort).Sort(items);
#ifndef FORGETS_A_BARRIER
    __syncthreads();
#endif
    Scan(storage.scan).InclusiveSum(items, items); // the reuse
    cub::StoreDirectBlocked(threadIdx.x, out, items);
    const float sum =
        cub::WarpReduce<float>(for_sums[threadIdx.x / 32]).Sum((float)in[threadIdx.x]);
    cub::WarpScan<int>(for_scans[threadIdx.x / 32]).ExclusiveSum(in[threadIdx.x], scanned);
    if (threadIdx.x == 0) out[TILE] = largest, out[TILE + 1] = (int)sum;
    if (threadIdx.x == 31) out[TILE + 2] = scanned;
}

static int *in, *out, *counted;

static void compare(const char *name, const std::vector<int> &expected) {
    std::vector<int> got(expected.size());
    HANDLE_ERROR(cudaMemcpy(got.data(), out, got.size() * sizeof(int), cudaMemcpyDeviceToHost));
    printf("%s %s\n", name, got == expected ? "agrees" : "differs");
}

// CUB's first call only says how much scratch memory the second needs.
#define ON_DEVICE(algorithm, ...)                                                                  \
    do {                                                                                           \
        void *scratch = nullptr;                                                                   \
        size_t bytes = 0;                                                                          \
        HANDLE_ERROR(cub::algorithm(scratch, bytes, __VA_ARGS__));                                 \
        HANDLE_ERROR(cudaMalloc(&scratch, bytes));                                                 \
        HANDLE_ERROR(cub::algorithm(scratch, bytes, __VA_ARGS__));                                 \
        HANDLE_ERROR(cudaFree(scratch));                                                           \
    } while (0)

int main() {
    const int count = COUNT;
    std::vector<int> values(count), expected;
    for (int i = 0; i < count; i++)
        values[i] = i * 7919 % 1009;
    HANDLE_ERROR(cudaMalloc(&in, count * sizeof(int)));
    HANDLE_ERROR(cudaMalloc(&out, count * sizeof(int)));
    HANDLE_ERROR(cudaMalloc(&counted, sizeof(int)));
    HANDLE_ERROR(cudaMemcpy(in, values.data(), count * sizeof(int), cudaMemcpyHostToDevice));

    by_block<<<1, THREADS>>>(in, out);
    expected.assign(values.begin(), values.begin() + TILE);
    std::sort(expected.begin(), expected.end());
    const int largest = expected.back(), first_31 = std::accumulate(&values[0], &values[31], 0);
    std::partial_sum(expected.begin(), expected.end(), expected.begin());
    expected.insert(expected.end(), {largest, first_31 + values[31], first_31});
    compare("block", expected);

#ifndef FORGETS_A_BARRIER
    ON_DEVICE(DeviceReduce::Sum, in, out, count);
    compare("sum", {std::accumulate(values.begin(), values.end(), 0)});

    ON_DEVICE(DeviceScan::InclusiveSum, in, out, count);
    expected = values;
    std::partial_sum(values.begin(), values.end(), expected.begin());
    compare("scan", expected);

    ON_DEVICE(DeviceSelect::If, in, out, counted, count, IsEven());
    expected = values;
    expected.erase(std::remove_if(expected.begin(), expected.end(), [](int v) { return v % 2; }),
                   expected.end());
    compare("select", expected);

    ON_DEVICE(DeviceRadixSort::SortKeys, in, out, count);
    expected = values;
    std::sort(expected.begin(), expected.end());
    compare("sort", expected);

    ON_DEVICE(DeviceHistogram::HistogramEven, in, out, 9, 0, 1024, count);
    expected.assign(8, 0);
    for (const int value : values)
        expected[value / 128]++;
    compare("histogram", expected);
#endif
    return cudaDeviceReset();
}
