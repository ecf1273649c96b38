// Right programs that are easy to take for wrong ones, or to get a wrong number from.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include "common/book.h"

namespace cg = cooperative_groups;

__device__ int results[4];

// The two tiles of a block meet different numbers of times.
__global__ void wide_tiles() {
    __shared__ cg::block_tile_memory<128> memory;
    const auto tile = cg::tiled_partition<64>(cg::this_thread_block(memory));
    int total = 0;
    for (unsigned turn = 0; turn <= tile.meta_group_rank(); turn++)
        total += cg::reduce(tile, 1, cg::plus<int>());
    if (threadIdx.x == 64) results[0] = total;
}

__global__ void lock_step() {
    __shared__ int cells[64];
    cells[threadIdx.x] = (int)threadIdx.x;
    __syncthreads();
    volatile int *shared = cells;
    for (int step = 32; step > 0 && threadIdx.x < 32; step /= 2)
        shared[threadIdx.x] += shared[threadIdx.x + step]; // NOCHECK(race)
    if (threadIdx.x == 0) results[1] = shared[0];
}

// It reads a flag that never changes, as a spin does, but it has an end.
__global__ void poll_and_count(const volatile int *stop) {
    int turns = 0;
    while (!*stop && turns < 2000000)
        turns++;
    results[2] = turns;
}

int main() {
    int *kept, found[4], seven = 7;
    HANDLE_ERROR(cudaMallocAsync(&kept, sizeof(int), NULL));
    HANDLE_ERROR(cudaMemcpy(kept, &seven, sizeof seven, cudaMemcpyHostToDevice));
    HANDLE_ERROR(cudaDeviceReset());
    HANDLE_ERROR(cudaMemcpy(&seven, kept, sizeof seven, cudaMemcpyDeviceToHost));
    HANDLE_ERROR(cudaMemset(kept, 0, sizeof(int)));
    wide_tiles<<<1, 128>>>();
    lock_step<<<1, 64>>>();
    poll_and_count<<<1, 1>>>(kept);
    HANDLE_ERROR(cudaMemcpyFromSymbol(found, results, sizeof found));
    printf("%d %d %d %d\n", found[0], found[1], found[2], seven);
}
