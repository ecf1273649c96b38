// Right programs that lean on how a GPU runs them. Each prints one line.
#include "common/book.h"

extern __shared__ int at_file_scope[];
template <class T> __constant__ T scale;
static __device__ int first_cell, last_cell = 31;

__host__ __device__ int side() {
#ifdef __CUDA_ARCH__
    return __CUDA_ARCH__ >= 700 ? 1 : -1;
#else
    return 2;
#endif
}

__global__ void sides_and_variables(int *out) {
    at_file_scope[threadIdx.x] = side() * scale<int>;
    __syncthreads();
    if (threadIdx.x == first_cell) *out = at_file_scope[last_cell];
}

// Only the leader's value is read, so the others need none.
__global__ void leader_broadcasts(int *out) {
    int ticket;
    if (threadIdx.x == 0) ticket = atomicAdd(out, 5) + 1;
    if (__shfl_sync(~0u, ticket, 0) == 1) atomicAdd(out, 1);
}

// The spare lanes' values are read, and then never used.
__global__ void shuffle_unused(int *out) {
    if (threadIdx.x >= 20) return;
    const int other = __shfl_down_sync(~0u, 1, 4);
    atomicAdd(out, threadIdx.x + 4 < 20 ? other : 0);
}

__global__ void waits_for_a_later_thread(int *out) {
    __shared__ volatile int flag;
    if (threadIdx.x == 0) flag = 0;
    __syncthreads();
    if (threadIdx.x == 32) flag = 7;
    if (threadIdx.x != 0) return;
    while (flag == 0) {
    }
    *out = flag;
}

__global__ void blocks_wait_for_each_other(int *out) {
    int *arrived = out + 1, *parts = out + 2;
    parts[blockIdx.x] = (int)blockIdx.x;
    __threadfence();
    atomicAdd(arrived, 1);
    while (atomicAdd(arrived, 0) < (int)gridDim.x) {
    }
    __threadfence();
    atomicAdd(out, parts[gridDim.x - 1 - blockIdx.x]);
}

__global__ void blocks_look_back(int *out) {
    volatile int *totals = out + 2;
    const int ticket = atomicAdd(out + 1, 1);
    while (ticket > 0 && totals[ticket - 1] == 0) {
    }
    totals[ticket] = 2 + (ticket > 0 ? totals[ticket - 1] : 0);
    if (ticket == (int)gridDim.x - 1) *out = totals[ticket];
}

static void show(const char *name, void (*kernel)(int *), int blocks, int threads) {
    int *out, result;
    HANDLE_ERROR(cudaMalloc(&out, 1024));
    HANDLE_ERROR(cudaMemset(out, 0, 1024));
    kernel<<<blocks, threads, 32 * sizeof(int)>>>(out);
    HANDLE_ERROR(cudaMemcpy(&result, out, sizeof result, cudaMemcpyDeviceToHost));
    HANDLE_ERROR(cudaFree(out));
    printf("%s %d, ", name, result);
}

int main() {
    const int ten = 5 * side();
    void *volatile aligned = aligned_alloc(64, 64); // clang adds a check of its own here
    free(aligned);
    HANDLE_ERROR(cudaMemcpyToSymbol(scale<int>, &ten, sizeof ten));
    show("sides", sides_and_variables, 1, 32);
    show("leader", leader_broadcasts, 1, 32);
    show("shuffle", shuffle_unused, 1, 32);
    show("flag", waits_for_a_later_thread, 1, 64);
    show("grid", blocks_wait_for_each_other, 24, 1);
    show("look-back", blocks_look_back, 100, 1);
}
