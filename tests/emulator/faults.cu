// faults NAME [clean]: a kernel with one mistake, or its near twin without it.
// The comment on a line names the case whose diagnosis must point there.
#include "common/book.h"

#define ALL 0xFFFFFFFF
enum { N = 64 };

__constant__ int table[N];
__device__ int lock;

__global__ void barrier_in_branch(int *, bool wrong) {
    if (!wrong && threadIdx.x >= 9) return; // leaving early is fine
    if (threadIdx.x < 9) __syncthreads();   // at barrier_in_branch
}

__global__ void two_barriers(int *out, bool wrong) {
    if (!wrong || threadIdx.x < 9) {
        __syncthreads();
        out[threadIdx.x] = 1;
    } else {
        __syncthreads(); // at two_barriers
    }
}

__global__ void shuffle_in_branch(int *out, bool wrong) {
    if (threadIdx.x % 32 < 16)
        out[threadIdx.x] = __shfl_sync(wrong ? ALL : 0xFFFF, 1, 0); // at shuffle_in_branch
    __syncthreads();
}

__global__ void mask_without_self(int *, bool wrong) {
    __syncwarp(wrong ? 1 : ALL); // at mask_without_self
}

__global__ void shared_race(int *out, bool wrong) {
    __shared__ int cells[N];
    cells[threadIdx.x] = 1; // at shared_race
    if (!wrong) __syncthreads();
    out[threadIdx.x] = cells[N - 1 - threadIdx.x]; // the other half of shared_race
}

__global__ void warp_race(int *out, bool wrong) {
    __shared__ int cells[N];
    cells[threadIdx.x] = 1; // at warp_race
    if (!wrong) __syncwarp();
    out[threadIdx.x] = cells[threadIdx.x ^ 1];
}

__global__ void global_race(int *out, bool wrong) {
    if (wrong) out[0] += 1; // at global_race
    if (!wrong) atomicAdd(out, 1);
}

__global__ void differing_writes(int *out, bool wrong) {
    out[0] = wrong ? (int)threadIdx.x : 1; // at differing_writes
}

__global__ void blocks_without_lock(int *out, bool wrong) {
    if (threadIdx.x != 0) return;
    while (!wrong && atomicCAS(&lock, 0, 1) != 0) {
    }
    out[0] += 1; // at blocks_without_lock
    __threadfence();
    if (!wrong) atomicExch(&lock, 0);
}

__global__ void unwritten_shared(int *out, bool wrong) {
    __shared__ int cells[N];
    if (!wrong || threadIdx.x != 7) cells[threadIdx.x] = 1;
    __syncthreads();
    out[threadIdx.x] = cells[N - 1 - threadIdx.x]; // at unwritten_shared
}

__global__ void past_global(int *out, bool wrong) {
    out[threadIdx.x + wrong] = 1; // at past_global
}

__global__ void before_global(int *out, bool wrong) {
    out[(int)threadIdx.x - wrong] = 1; // at before_global
}

__global__ void past_shared(int *, bool wrong) {
    __shared__ int first[N], second[N];
    int *cells = blockIdx.x == 0 ? first : second;
    cells[threadIdx.x + wrong] = 1; // at past_shared
}

__global__ void past_dynamic_shared(int *, bool wrong) {
    extern __shared__ int cells[];
    cells[threadIdx.x + wrong] = 1; // at past_dynamic_shared
}

__global__ void past_row(int *out, bool wrong) {
    __shared__ int cells[9][8];
    cells[threadIdx.x / 8][threadIdx.x % 8 + wrong] = 1; // at past_row
    out[threadIdx.x] = cells[threadIdx.x / 8][threadIdx.x % 8 + wrong];
}

__global__ void misaligned(int *out, bool wrong) {
    if (threadIdx.x == 0) *(int4 *)(out + (wrong ? 1 : 4)) = make_int4(1, 2, 3, 4); // at misaligned
}

__global__ void fill(int *out, bool) {
    out[threadIdx.x] = 1; // at after_free, at host_pointer, at null_pointer
}

__global__ void constant_write(int *out, bool wrong) {
    int *to = wrong ? table : out;
    to[threadIdx.x] = table[0]; // at constant_write
}

__device__ __noinline__ int descend(int depth) {
    int frame[256];
    for (int i = 0; i < 256; i++)
        frame[i] = depth + i;
    return depth == 0 ? 0 : frame[descend(depth - 1) & 255];
}

__global__ void deep_recursion(int *out, bool wrong) {
    out[threadIdx.x] = descend(wrong ? 1000000 : 10);
}

__global__ void failed_assertion(int *, bool wrong) {
    assert(!wrong);
}

int main(int argc, char **argv) {
    const char *name = argv[1];
    const bool wrong = argc < 3;
    int *out, on_host[N];
    HANDLE_ERROR(cudaMalloc(&out, sizeof on_host));
    HANDLE_ERROR(cudaMemset(out, 0, sizeof on_host));

#define CASE(kernel)                                                                               \
    { #kernel, kernel }
    const struct {
        const char *name;
        void (*kernel)(int *, bool);
    } cases[] = {CASE(barrier_in_branch), CASE(two_barriers),        CASE(shuffle_in_branch),
                 CASE(mask_without_self), CASE(shared_race),         CASE(warp_race),
                 CASE(global_race),       CASE(differing_writes),    CASE(blocks_without_lock),
                 CASE(unwritten_shared),  CASE(past_global),         CASE(before_global),
                 CASE(past_shared),       CASE(past_dynamic_shared), CASE(past_row),
                 CASE(misaligned),        CASE(constant_write),      CASE(deep_recursion),
                 CASE(failed_assertion)};
    for (const auto &one : cases)
        if (strcmp(name, one.name) == 0)
            one.kernel<<<one.kernel == blocks_without_lock ? 3 : 1, N, sizeof on_host>>>(out,
                                                                                         wrong);

    int *pointer = out;
    if (wrong && strcmp(name, "after_free") == 0) HANDLE_ERROR(cudaFree(out));
    if (wrong && strcmp(name, "host_pointer") == 0) pointer = on_host;
    if (wrong && strcmp(name, "null_pointer") == 0) pointer = NULL;
    fill<<<1, N>>>(pointer, wrong);
    HANDLE_ERROR(cudaGetLastError());
    HANDLE_ERROR(cudaMemcpy(on_host, out, sizeof on_host, cudaMemcpyDeviceToHost));
    const int *result = wrong && strcmp(name, "device_pointer") == 0 ? out : on_host;
    return result[3] - 1; // at device_pointer
}
