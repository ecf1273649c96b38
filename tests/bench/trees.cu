// trees barriers|shuffles: the seconds that sums in blocks of 1,024 take as plain C loops, split at
// each wait, and then as a kernel.
#include <time.h>

#include "common/book.h"

enum { COUNT = 1 << 24, BLOCK = 1024, WARP = 32, ROUNDS = 4 };

__global__ void with_barriers(int *all) {
    int *own = all + blockIdx.x * blockDim.x, t = threadIdx.x;
    for (int gap = blockDim.x / 2; gap > 0; gap /= 2) {
        if (t < gap) own[t] += own[t + gap];
        __syncthreads();
    }
}

static __device__ int warp_sum(int value) {
    for (int gap = WARP / 2; gap > 0; gap /= 2)
        value += __shfl_xor_sync(~0u, value, gap);
    return value;
}

// Ten waits for each thread, as above. The second sum multiplies the first by 32.
__global__ void with_shuffles(int *all) {
    int *own = all + blockIdx.x * blockDim.x + threadIdx.x;
    *own = warp_sum(warp_sum(*own));
}

static void with_loops(int *all, int width) {
    for (int *own = all; own < all + COUNT; own += width)
        for (int gap = width / 2; gap > 0; gap /= 2)
            for (int t = 0; t < width; t++)
                if (t < gap) own[t] += own[t + gap];
}

static double seconds() {
    timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

int main(int argc, char **argv) {
    static int values[COUNT];
    const int width =
        BLOCK * (argc - 1); // so that the compiler knows it no more than a kernel does
    int *on_device, sum = 0;
    double loops = 0, kernel = 0;
    HANDLE_ERROR(cudaMalloc(&on_device, sizeof values));
    for (int round = 0; round < ROUNDS; round++) {
        for (int &value : values)
            value = 1;
        HANDLE_ERROR(cudaMemcpy(on_device, values, sizeof values, cudaMemcpyHostToDevice));
        const double start = seconds();
        with_loops(values, width);
        const double middle = seconds();
        (strcmp(argv[1], "barriers") == 0 ? with_barriers
                                          : with_shuffles)<<<COUNT / BLOCK, BLOCK>>>(on_device);
        HANDLE_ERROR(cudaMemcpy(&sum, on_device, sizeof sum, cudaMemcpyDeviceToHost));
        loops += middle - start;
        kernel += seconds() - middle;
    }
    printf("%f %f\n", loops, kernel);
    return sum != values[0];
}
