// Transposes a matrix through tiles of shared memory, so that loads and stores both coalesce.
//
//   ladder further/transpose/transpose.cu --profile
#include <stdio.h>

#include "common/book.h"

#define WIDTH 300
#define HEIGHT 200
#define TILE 32

__global__ void transpose(const float *in, float *out, int width, int height) {
    __shared__ float tile[TILE][TILE + 1]; // the spare column spreads a column over all the banks
    const int left = blockIdx.x * TILE, top = blockIdx.y * TILE;
    const int x = threadIdx.x, y = threadIdx.y;

    if (left + x < width && top + y < height) tile[y][x] = in[(top + y) * width + left + x];
    __syncthreads();

    // x runs along a row of the output too. Only the tile is read down a column.
    if (top + x < height && left + y < width) out[(left + y) * height + top + x] = tile[x][y];
}

int main(void) {
    static float in[HEIGHT][WIDTH], out[WIDTH][HEIGHT];
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            in[y][x] = (float)(y * WIDTH + x);

    float *device_in, *device_out;
    HANDLE_ERROR(cudaMalloc(&device_in, sizeof in));
    HANDLE_ERROR(cudaMalloc(&device_out, sizeof out));
    HANDLE_ERROR(cudaMemcpy(device_in, in, sizeof in, cudaMemcpyHostToDevice));

    const dim3 blocks((WIDTH + TILE - 1) / TILE, (HEIGHT + TILE - 1) / TILE);
    transpose<<<blocks, dim3(TILE, TILE)>>>(device_in, device_out, WIDTH, HEIGHT);
    HANDLE_ERROR(cudaGetLastError());
    HANDLE_ERROR(cudaMemcpy(out, device_out, sizeof out, cudaMemcpyDeviceToHost));

    int wrong = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            if (out[x][y] != in[y][x]) wrong++;
    printf("%d of %d elements differ from the CPU's\n", wrong, WIDTH * HEIGHT);

    HANDLE_ERROR(cudaFree(device_in));
    HANDLE_ERROR(cudaFree(device_out));
    return wrong == 0 ? 0 : 1;
}
