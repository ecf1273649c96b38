// CUB's primitives for a block.
#include <cub/block/block_reduce.cuh>

#include "cases.h"

template <int THREADS> __global__ void count_threads(int *out) {
    using Reduce = cub::BlockReduce<int, THREADS>;
    __shared__ typename Reduce::TempStorage storage;
    // wrong_shape: warning: block primitive told the wrong shape | Make the two agree
    const int total = Reduce(storage).Sum(1);
    if (threadIdx.x == 0) *out = total;
}

CASE(wrong_shape) {
    (wrong ? count_threads<N / 2> : count_threads<N>)<<<1, N>>>(zeros());
}

__global__ void count_privately(int *out) {
    // private_storage: warning: block primitive given private storage | __shared__
    cub::BlockReduce<int, N>::TempStorage storage;
    const int total = cub::BlockReduce<int, N>(storage).Sum(1);
    if (threadIdx.x == 0) *out = total;
}

CASE(private_storage) {
    (wrong ? count_privately : count_threads<N>)<<<1, N>>>(zeros());
}
