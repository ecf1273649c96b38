// Blurs a picture. Each pixel becomes a weighted sum of the 5 x 5 around it.
//
//   ladder further/convolution/convolution.cu
#include <math.h>
#include <stdio.h>

#include "common/book.h"
#include "common/cpu_bitmap.h"

#define SIZE 256 // of the picture, which is a whole number of tiles
#define TILE 16
#define RADIUS 2
#define SIDE (2 * RADIUS + 1)

__constant__ float filter[SIDE][SIDE];

// Pixels outside the picture count as 0.
__host__ __device__ float pixel_at(const float *picture, int x, int y) {
    return x >= 0 && x < SIZE && y >= 0 && y < SIZE ? picture[y * SIZE + x] : 0;
}

__global__ void convolve(const float *in, float *out) {
    // The block's own pixels, and a halo of its neighbours'. That is more than one for each thread.
    __shared__ float tile[TILE + 2 * RADIUS][TILE + 2 * RADIUS];
    const int left = blockIdx.x * TILE, top = blockIdx.y * TILE;
    for (int y = threadIdx.y; y < TILE + 2 * RADIUS; y += TILE)
        for (int x = threadIdx.x; x < TILE + 2 * RADIUS; x += TILE)
            tile[y][x] = pixel_at(in, left + x - RADIUS, top + y - RADIUS);
    __syncthreads();

    float sum = 0;
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            sum += filter[row][column] * tile[threadIdx.y + row][threadIdx.x + column];
    out[(top + threadIdx.y) * SIZE + left + threadIdx.x] = sum;
}

static float in[SIZE * SIZE], out[SIZE * SIZE], weights[SIDE][SIDE];

static float convolve_on_cpu(int x, int y) {
    float sum = 0;
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            sum += weights[row][column] * pixel_at(in, x + column - RADIUS, y + row - RADIUS);
    return sum;
}

int main(void) {
    for (int i = 0; i < SIZE * SIZE; i++)
        in[i] = (float)((i % SIZE / 24 + i / SIZE / 24) % 2); // a chessboard
    for (int i = 0; i < SIDE * SIDE; i++)
        weights[i / SIDE][i % SIDE] = 1.0f / (SIDE * SIDE);

    float *device_in, *device_out;
    HANDLE_ERROR(cudaMalloc(&device_in, sizeof in));
    HANDLE_ERROR(cudaMalloc(&device_out, sizeof out));
    HANDLE_ERROR(cudaMemcpy(device_in, in, sizeof in, cudaMemcpyHostToDevice));
    HANDLE_ERROR(cudaMemcpyToSymbol(filter, weights, sizeof weights));

    convolve<<<dim3(SIZE / TILE, SIZE / TILE), dim3(TILE, TILE)>>>(device_in, device_out);
    HANDLE_ERROR(cudaGetLastError());
    HANDLE_ERROR(cudaMemcpy(out, device_out, sizeof out, cudaMemcpyDeviceToHost));
    HANDLE_ERROR(cudaFree(device_in));
    HANDLE_ERROR(cudaFree(device_out));

    int wrong = 0;
    for (int i = 0; i < SIZE * SIZE; i++) // the two may round differently
        if (!(fabsf(out[i] - convolve_on_cpu(i % SIZE, i / SIZE)) < 1e-5f)) wrong++;
    printf("%d of %d pixels differ from the CPU's\n", wrong, SIZE * SIZE);
    if (wrong > 0) return 1;

    CPUBitmap bitmap(SIZE, SIZE);
    for (int i = 0; i < 4 * SIZE * SIZE; i++)
        bitmap.get_ptr()[i] = (unsigned char)(255 * fminf(out[i / 4], 1));
    bitmap.display_and_exit();
}
