// Turns each 16x16 tile of a pattern upside down. The threads of a block swap their values
// through shared memory.
//
//   ladder shared_sync/shared_sync.cu
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/book.h"
#include "common/cpu_bitmap.h"

#define SIDE 512 // a multiple of TILE, so no thread is spare
#define TILE 16
#define RADIANS (2 * (float)M_PI / 128) // for each pixel: the pattern repeats every 128

__global__ void flip_tiles(uchar4 *pixels) {
    __shared__ float cells[TILE][TILE]; // one array for each block, which all its threads see
    const int x = blockIdx.x * TILE + threadIdx.x;
    const int y = blockIdx.y * TILE + threadIdx.y;

    cells[threadIdx.y][threadIdx.x] = 255 * (sinf(RADIANS * x) + 1) * (sinf(RADIANS * y) + 1) / 4;
    __syncthreads(); // wait until every thread of the block has written its cell
    const float opposite = cells[TILE - 1 - threadIdx.y][TILE - 1 - threadIdx.x];

    pixels[y * SIDE + x] = make_uchar4(0, (unsigned char)opposite, 0, 255);
}

int green_on_cpu(int x, int y) {
    const int opposite_x = x / TILE * TILE + TILE - 1 - x % TILE;
    const int opposite_y = y / TILE * TILE + TILE - 1 - y % TILE;
    return 255 * (sinf(RADIANS * opposite_x) + 1) * (sinf(RADIANS * opposite_y) + 1) / 4;
}

int main(void) {
    CPUBitmap bitmap(SIDE, SIDE);
    uchar4 *pixels = (uchar4 *)bitmap.get_ptr(), *device_pixels;
    HANDLE_ERROR(cudaMalloc(&device_pixels, bitmap.image_size()));

    flip_tiles<<<dim3(SIDE / TILE, SIDE / TILE), dim3(TILE, TILE)>>>(device_pixels);
    HANDLE_ERROR(cudaGetLastError());
    HANDLE_ERROR(cudaMemcpy(pixels, device_pixels, bitmap.image_size(), cudaMemcpyDeviceToHost));
    HANDLE_ERROR(cudaFree(device_pixels));

    // A tiny error in a sine can cross a whole number, so a pixel may be one level off.
    int wrong = 0;
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const uchar4 p = pixels[y * SIDE + x];
            if (abs(p.y - green_on_cpu(x, y)) > 1 || p.x != 0 || p.z != 0 || p.w != 255) wrong++;
        }
    }
    printf("%d of %d pixels differ from the CPU's\n", wrong, SIDE * SIDE);
    if (wrong > 0) return 1;

    bitmap.display_and_exit(); // in a window, or in shared_sync.png if there is no display
}
