// Prints the milliseconds that a plain C loop takes, and then the same work as a kernel.
#include <algorithm>
#include <chrono>

#include "common/book.h"

enum { SIDE = 1024, ROUNDS = 9 };

struct Julia {
    static __host__ __device__ int shade(int x, int y) {
        float re = 1.5f - 3.0f * (float)x / SIDE, im = 1.5f - 3.0f * (float)y / SIDE;
        for (int i = 0; i < 200; i++) {
            const float next = re * re - im * im - 0.8f;
            im = 2 * re * im + 0.156f;
            re = next;
            if (re * re + im * im > 1000) return 0;
        }
        return 255;
    }
};

struct Ripple {
    static __host__ __device__ int shade(int x, int y) {
        const float d = sqrtf((float)(x * x + y * y)) / 10;
        return (int)(128 + 127 * cosf(d) / (d + 1));
    }
};

template <class Problem> __global__ void draw(int *pixels) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    pixels[y * SIDE + x] = Problem::shade(x, y);
}

static double milliseconds() {
    return std::chrono::duration<double, std::milli>(
               std::chrono::steady_clock::now().time_since_epoch())
        .count();
}

template <class Problem> int compare() {
    static int plain[SIDE * SIDE], copied[SIDE * SIDE];
    double loop_ms[ROUNDS], kernel_ms[ROUNDS];
    int *pixels;
    HANDLE_ERROR(cudaMalloc(&pixels, sizeof plain));
    for (int round = 0; round < ROUNDS; round++) {
        const double start = milliseconds();
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++)
                plain[y * SIDE + x] = Problem::shade(x, y);
        const double between = milliseconds();
        draw<Problem><<<dim3(SIDE / 16, SIDE / 16), dim3(16, 16)>>>(pixels);
        HANDLE_ERROR(cudaDeviceSynchronize());
        kernel_ms[round] = milliseconds() - between;
        loop_ms[round] = between - start;
    }
    HANDLE_ERROR(cudaMemcpy(copied, pixels, sizeof plain, cudaMemcpyDeviceToHost));
    // A kernel fuses products with sums, and the loop does not. That changes some pixels at the
    // edge.
    int differing = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        differing += plain[i] != copied[i];
    if (differing > SIDE * SIDE / 100) return 1;
    std::sort(loop_ms, loop_ms + ROUNDS);
    std::sort(kernel_ms, kernel_ms + ROUNDS);
    printf("%f %f\n", loop_ms[ROUNDS / 2], kernel_ms[ROUNDS / 2]);
    return 0;
}

int main(int argc, char **argv) {
    return argc > 1 && strcmp(argv[1], "julia") == 0 ? compare<Julia>() : compare<Ripple>();
}
