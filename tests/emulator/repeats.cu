// repeats SEED: a random program of launches, copies and host writes, in short loops. After each
// loop it prints a hash of all its memory, which must not depend on whether launches are skipped.
#include <algorithm>
#include <random>

#include "common/book.h"

enum { COUNT = 64, ARRAYS = 4, BYTES = COUNT * sizeof(int), LOOPS = 60 };

__constant__ int offset;
__device__ int *remembered;

struct Pair {
    int *to;
    int value;
};

__global__ void add(int *to, const int *a, const int *b) {
    to[threadIdx.x] = (a[threadIdx.x] + b[threadIdx.x] + offset) % 1000;
}

// It changes nothing once every element is 0.
__global__ void halve(int *to) {
    to[blockIdx.x * blockDim.x + threadIdx.x] /= 2;
}

__global__ void set(Pair pair) {
    pair.to[threadIdx.x] = pair.value;
}

__global__ void remember(int *array) {
    remembered = array;
}

__global__ void copy_remembered(int *to) {
    to[threadIdx.x] = remembered[threadIdx.x];
}

// Two launches in three change only the kernel's own variable.
__global__ void every_third(int *to) {
    static int launches;
    if (++launches % 3 == 0) to[0] = launches;
}

__global__ void show(const int *from) {
    printf("%d ", from[1]);
}

__global__ void reverse(int *to, const int *from) {
    __shared__ int staged[COUNT];
    staged[threadIdx.x] = from[threadIdx.x];
    __syncthreads();
    to[threadIdx.x] = staged[COUNT - 1 - threadIdx.x];
}

static int *arrays[ARRAYS]; // the first is pinned, and so the host writes it with no call

static void allocate(int *&array) {
    HANDLE_ERROR(cudaMalloc(&array, BYTES));
    HANDLE_ERROR(cudaMemset(array, 0, BYTES));
    remember<<<1, 1>>>(array);
}

static void take_step(unsigned choice) {
    std::minstd_rand random(choice);
    random.discard(2);
    int *&a = arrays[random() % ARRAYS], *b = arrays[random() % ARRAYS];
    const int value = (int)(random() % 3), threads = COUNT >> random() % 2;
    switch (random() % 14) {
    case 0:
    case 1: add<<<1, threads>>>(a, b, arrays[0]); break;
    case 2:
    case 3: halve<<<1 + value % 2, COUNT / 2>>>(a); break;
    case 4: set<<<1, threads>>>({a, 100 * value}); break;
    case 5: remember<<<1, 1>>>(a); break;
    case 6: copy_remembered<<<1, threads>>>(a); break;
    case 7: every_third<<<1, 1>>>(a); break;
    case 8: show<<<1, 1>>>(a); break;
    case 9: reverse<<<1, COUNT>>>(a, b); break;
    case 10: HANDLE_ERROR(cudaMemcpyToSymbol(offset, &value, sizeof value)); break;
    case 11: HANDLE_ERROR(cudaMemset(a + threads - 1, value % 2, 1)); break;
    case 12:
        HANDLE_ERROR(cudaDeviceSynchronize());
        arrays[0][threads - 1] = value;
        break;
    default:
        if (a == arrays[0]) break;
        HANDLE_ERROR(cudaFree(a));
        allocate(a);
    }
}

static unsigned hash_of_memory() {
    unsigned hash = 0;
    for (const int *array : arrays) {
        int values[COUNT] = {};
        HANDLE_ERROR(cudaDeviceSynchronize());
        HANDLE_ERROR(cudaMemcpy(values, array, BYTES, cudaMemcpyDefault));
        for (const int value : values)
            hash = 31 * hash + (unsigned)value;
    }
    return hash;
}

int main(int, char **argv) {
    std::mt19937 random(strtoul(argv[1], NULL, 10));
    HANDLE_ERROR(cudaMallocHost(&arrays[0], BYTES));
    std::fill_n(arrays[0], COUNT, 7);
    for (int i = 1; i < ARRAYS; i++)
        allocate(arrays[i]);

    // With few steps to choose from, a launch comes back after others have changed its memory.
    unsigned steps[16];
    for (unsigned &step : steps)
        step = (unsigned)random();
    for (int loop = 0; loop < LOOPS; loop++) {
        const unsigned first = random() % 16, length = 1 + random() % 3, rounds = 1 + random() % 12;
        for (unsigned i = 0; i < length * rounds; i++)
            take_step(steps[(first + i % length) % 16]);
        printf("%08x\n", hash_of_memory());
    }
    HANDLE_ERROR(cudaFreeHost(arrays[0]));
    for (int i = 1; i < ARRAYS; i++)
        HANDLE_ERROR(cudaFree(arrays[i]));
}
