// tensor_cores mma|wgmma: the seconds that a product of 512x512 bfloat16 matrices takes by that
// instruction. It fails if the product is wrong.
#include <cuda_bf16.h>
#include <stdint.h>
#include <time.h>

#include "common/book.h"

enum { SIDE = 512, TILE = 64, COLUMNS = 32, DEPTH = 16, THREADS = 128, PIECE = 8 };

// A tile lies in shared memory as 8x8 matrices, two for each 8 rows.
static __device__ unsigned stage(uint4 *tile, const __nv_bfloat16 *rows, unsigned count) {
    const unsigned row = threadIdx.x / 16 * 8 + threadIdx.x % 8, piece = threadIdx.x / 8 % 2;
    if (row < count) tile[threadIdx.x] = *(const uint4 *)(rows + row * SIDE + piece * PIECE);
    return (unsigned)__cvta_generic_to_shared(tile);
}

static __device__ void by_mma(float *d, unsigned a_tile, unsigned b_tile) {
    const unsigned lane = threadIdx.x % 32;
    unsigned a[4], b[2];
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %2, %1, %3}, [%4];"
                 : "=r"(a[0]), "=r"(a[1]), "=r"(a[2]), "=r"(a[3])
                 : "r"(a_tile + 16 * threadIdx.x));
    for (int n = 0; n < COLUMNS / 8; n++, d += 4) {
        asm volatile("ldmatrix.sync.aligned.m8n8.x2.shared.b16 {%0, %1}, [%2];"
                     : "=r"(b[0]), "=r"(b[1])
                     : "r"(b_tile + 16 * (16 * n + lane % 16)));
        asm("mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 {%0, %1, %2, %3}, {%4, %5, %6, "
            "%7}, {%8, %9}, {%0, %1, %2, %3};"
            : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
            : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
    }
}

static __device__ void by_wgmma(float *d, unsigned a_tile, unsigned b_tile) {
    const uint64_t offsets = 8ull << 16 | 16ull << 32;
    asm volatile("wgmma.fence.sync.aligned; wgmma.mma_async.sync.aligned.m64n32k16.f32.bf16.bf16 "
                 "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15}, %16, "
                 "%17, 1, 1, 1, 0, 0;"
                 "wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;"
                 : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3]), "+f"(d[4]), "+f"(d[5]),
                   "+f"(d[6]), "+f"(d[7]), "+f"(d[8]), "+f"(d[9]), "+f"(d[10]), "+f"(d[11]),
                   "+f"(d[12]), "+f"(d[13]), "+f"(d[14]), "+f"(d[15])
                 : "l"(a_tile >> 4 | offsets), "l"(b_tile >> 4 | offsets));
}

// out = matrix times its transpose.
__global__ void multiply(const __nv_bfloat16 *matrix, float *out, bool uses_wgmma) {
    __shared__ __align__(128) uint4 a[TILE * 2], b[COLUMNS * 2];
    const unsigned top = blockIdx.y * TILE, left = blockIdx.x * COLUMNS, lane = threadIdx.x % 32;
    float d[COLUMNS / 2] = {0};
    for (int k = 0; k < SIDE; k += DEPTH) {
        const unsigned a_tile = stage(a, matrix + top * SIDE + k, TILE),
                       b_tile = stage(b, matrix + left * SIDE + k, COLUMNS);
        asm volatile("fence.proxy.async;");
        __syncthreads();
        uses_wgmma ? by_wgmma(d, a_tile, b_tile) : by_mma(d, a_tile, b_tile);
        __syncthreads();
    }
    for (int i = 0; i < COLUMNS / 2; i++)
        out[(top + threadIdx.x / 32 * 16 + lane / 4 + i / 2 % 2 * 8) * SIDE + left + i / 4 * 8 +
            lane % 4 * 2 + i % 2] = d[i];
}

static double seconds() {
    timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static int element(int row, int column) {
    return (row * 7 + column * 3 + row * column) % 9 - 4;
}

int main(int, char **argv) {
    static __nv_bfloat16 values[SIDE * SIDE], *matrix;
    static float product[SIDE * SIDE], *out;
    for (int i = 0; i < SIDE * SIDE; i++)
        values[i] = (float)element(i / SIDE, i % SIDE);
    HANDLE_ERROR(cudaMalloc(&matrix, sizeof values));
    HANDLE_ERROR(cudaMalloc(&out, sizeof product));
    HANDLE_ERROR(cudaMemcpy(matrix, values, sizeof values, cudaMemcpyHostToDevice));
    const double start = seconds();
    multiply<<<dim3(SIDE / COLUMNS, SIDE / TILE), THREADS>>>(matrix, out,
                                                             strcmp(argv[1], "wgmma") == 0);
    HANDLE_ERROR(cudaDeviceSynchronize());
    printf("%f\n", seconds() - start);
    HANDLE_ERROR(cudaMemcpy(product, out, sizeof product, cudaMemcpyDeviceToHost));
    for (int i = 0; i < SIDE * SIDE; i += 101) {
        int sum = 0;
        for (int k = 0; k < SIDE; k++)
            sum += element(i / SIDE, k) * element(i % SIDE, k);
        if (product[i] != (float)sum) return 1;
    }
}
