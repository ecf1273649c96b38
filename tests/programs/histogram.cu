// Atomics in shared and global memory, and a lock that is passed by value and owns its word.
#include "./common/book.h"

enum { BYTES = 50000, BINS = 256 };

struct Mutex {
    int *word;
    Mutex() {
        HANDLE_ERROR(cudaMalloc(&word, sizeof(int)));
        HANDLE_ERROR(cudaMemset(word, 0, sizeof(int)));
    }
    Mutex(const Mutex &other) : word(other.word), is_copy(true) {}
    ~Mutex() {
        if (!is_copy) cudaFree(word);
    }
    __device__ void take() {
        while (atomicCAS(word, 0, 1) != 0) {
        }
        __threadfence();
    }
    __device__ void give() {
        __threadfence();
        atomicExch(word, 0);
    }
    bool is_copy = false;
};

__global__ void count(const unsigned char *bytes, unsigned *bins, Mutex mutex, unsigned *visits) {
    __shared__ unsigned own[BINS];
    own[threadIdx.x] = 0;
    __syncthreads();
    for (int i = blockIdx.x * BINS + threadIdx.x; i < BYTES; i += gridDim.x * BINS)
        atomicAdd(&own[bytes[i]], 1);
    __syncthreads();
    atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
    if (threadIdx.x % 32 != 0) return;
    mutex.take();
    *visits += 1;
    mutex.give();
}

int main() {
    unsigned char *bytes = (unsigned char *)big_random_block(BYTES), *device_bytes;
    unsigned bins[BINS + 1], *device_bins;
    HANDLE_ERROR(cudaMalloc((void **)&device_bytes, BYTES));
    HANDLE_ERROR(cudaMalloc((void **)&device_bins, sizeof bins));
    HANDLE_ERROR(cudaMemcpy(device_bytes, bytes, BYTES, cudaMemcpyHostToDevice));
    HANDLE_ERROR(cudaMemset(device_bins, 0, sizeof bins));
    Mutex mutex;
    count<<<6, BINS>>>(device_bytes, device_bins, mutex, device_bins + BINS);
    HANDLE_ERROR(cudaMemcpy(bins, device_bins, sizeof bins, cudaMemcpyDeviceToHost));
    int wrong = 0;
    for (int i = 0; i < BYTES; i++)
        bins[bytes[i]]--;
    for (int bin = 0; bin < BINS; bin++)
        wrong += bins[bin] != 0;
    printf("%d wrong bins, %u visits\n", wrong, bins[BINS]);
    free(bytes);
}
