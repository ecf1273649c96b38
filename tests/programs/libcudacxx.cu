// NVIDIA's own libcu++: atomics that hand data on, a barrier with copies, and a pipeline.
#include <cooperative_groups.h>

#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>

#include "common/book.h"

enum { THREADS = 64, BLOCKS = 4, STAGES = 2, TILES = 5, COUNT = THREADS * TILES };

typedef cuda::atomic<int, cuda::thread_scope_device> Counter;

// Each block waits for the one before, and adds to what that one left.
__global__ void relay(Counter *turn, Counter *threads, int *total) {
    threads->fetch_add(1, cuda::std::memory_order_relaxed);
    if (threadIdx.x != 0) return;
    while (turn->load(cuda::std::memory_order_acquire) != (int)blockIdx.x) {
    }
    *total = 10 * *total + (int)blockIdx.x + 1;
    turn->store((int)blockIdx.x + 1, cuda::std::memory_order_release);
}

__global__ void reverse(const int *in, int *out) {
#pragma nv_diag_suppress static_var_with_dynamic_init
    __shared__ cuda::barrier<cuda::thread_scope_block> arrived;
    __shared__ int tile[THREADS];
    const auto block = cooperative_groups::this_thread_block();
    if (threadIdx.x == 0) init(&arrived, THREADS);
    block.sync();
    cuda::memcpy_async(block, tile, in, sizeof tile, arrived);
#ifndef FORGETS_TO_WAIT
    arrived.arrive_and_wait();
#endif
    atomicAdd(out, (int)threadIdx.x * tile[THREADS - 1 - threadIdx.x]); // the early read
}

__global__ void add_tiles(const int *in, int *out) {
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, STAGES> state;
    __shared__ int tiles[STAGES][THREADS];
    const auto block = cooperative_groups::this_thread_block();
    auto pipeline = cuda::make_pipeline(block, &state);
    for (int used = 0, fetched = 0; used < TILES; used++) {
        for (; fetched < TILES && fetched < used + STAGES; fetched++) {
            pipeline.producer_acquire();
            cuda::memcpy_async(block, tiles[fetched % STAGES], in + fetched * THREADS,
                               sizeof *tiles, pipeline);
            pipeline.producer_commit();
        }
        pipeline.consumer_wait();
        atomicAdd(out, tiles[used % STAGES][THREADS - 1 - threadIdx.x]);
        block.sync(); // older versions leave this to the program
        pipeline.consumer_release();
    }
}

int main() {
    int values[COUNT], results[5], *in, *out;
    for (int i = 0; i < COUNT; i++)
        values[i] = i;
    HANDLE_ERROR(cudaMalloc(&in, sizeof values));
    HANDLE_ERROR(cudaMalloc(&out, sizeof results));
    HANDLE_ERROR(cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice));
    HANDLE_ERROR(cudaMemset(out, 0, sizeof results));
    relay<<<BLOCKS, THREADS>>>((Counter *)out, (Counter *)out + 1, out + 2);
    reverse<<<1, THREADS>>>(in, out + 3);
    add_tiles<<<1, THREADS>>>(in, out + 4);
    HANDLE_ERROR(cudaMemcpy(results, out, sizeof results, cudaMemcpyDeviceToHost));
    printf("%d %d %d %d %d\n", results[0], results[1], results[2], results[3], results[4]);
    return cudaDeviceReset();
}
