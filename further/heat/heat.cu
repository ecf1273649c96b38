// Heat spreads through a plate from a source. Drag the mouse to add more.
//
//   ladder further/heat/heat.cu
#include <math.h>
#include <stdio.h>

#include "common/book.h"
#include "common/cpu_anim.h"

#define SIDE 256
#define STEPS 32 // in a frame. It is even, so a frame ends in the buffer where it began

// The source stays at 1, and the edge at 0. Any other cell moves toward its four neighbours.
__host__ __device__ float next_temperature(const float *grid, int x, int y) {
    if (x == 0 || y == 0 || x == SIDE - 1 || y == SIDE - 1) return 0;
    if (abs(x - SIDE / 2) < 10 && abs(y - SIDE / 2) < 30) return 1;
    const float *cell = &grid[y * SIDE + x];
    return *cell + 0.2f * (cell[-1] + cell[1] + cell[-SIDE] + cell[SIDE] - 4 * *cell);
}

// It reads one grid and writes another, so no thread can see a neighbour's new value.
__global__ void step(const float *before, float *after) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    after[y * SIDE + x] = next_temperature(before, x, y);
}

static float grid[SIDE * SIDE], *device_grids[2];

static void advance(void) {
    for (int i = 0; i < STEPS; i++)
        step<<<dim3(SIDE / 32, SIDE / 8), dim3(32, 8)>>>(device_grids[i % 2],
                                                         device_grids[1 - i % 2]);
    HANDLE_ERROR(cudaGetLastError());
    HANDLE_ERROR(cudaMemcpy(grid, device_grids[0], sizeof grid, cudaMemcpyDeviceToHost));
}

static void draw_frame(void *pixels, int) {
    advance();
    for (int i = 0; i < SIDE * SIDE; i++) {
        unsigned char *pixel = (unsigned char *)pixels + 4 * i;
        for (int colour = 0; colour < 3; colour++) // red rises first, then green, then blue
            pixel[colour] = (unsigned char)(255 * fminf(fmaxf(3 * grid[i] - (float)colour, 0), 1));
    }
}

// Warms a square where the button is let go. The mouse counts rows from the top.
static void add_heat(void *, int, int, int mouse_x, int mouse_y) {
    for (int i = 0; i < SIDE * SIDE; i++)
        if (abs(i % SIDE - mouse_x) < 15 && abs(SIDE - 1 - i / SIDE - mouse_y) < 15) grid[i] = 1;
    HANDLE_ERROR(cudaMemcpy(device_grids[0], grid, sizeof grid, cudaMemcpyHostToDevice));
}

static void free_grids(void *) {
    HANDLE_ERROR(cudaFree(device_grids[0]));
    HANDLE_ERROR(cudaFree(device_grids[1]));
}

int main(void) {
    HANDLE_ERROR(cudaMalloc(&device_grids[0], sizeof grid));
    HANDLE_ERROR(cudaMalloc(&device_grids[1], sizeof grid));
    HANDLE_ERROR(cudaMemset(device_grids[0], 0, sizeof grid));
    advance();

    static float on_cpu[2][SIDE * SIDE];
    for (int i = 0; i < STEPS; i++)
        for (int cell = 0; cell < SIDE * SIDE; cell++)
            on_cpu[1 - i % 2][cell] = next_temperature(on_cpu[i % 2], cell % SIDE, cell / SIDE);
    int wrong = 0;
    for (int cell = 0; cell < SIDE * SIDE; cell++)
        if (!(fabsf(grid[cell] - on_cpu[0][cell]) < 1e-5f))
            wrong++; // the two may round differently
    printf("%d of %d cells differ from the CPU's\n", wrong, SIDE * SIDE);
    if (wrong > 0) return 1;

    CPUAnimBitmap bitmap(SIDE, SIDE);
    bitmap.dataBlock = bitmap.get_ptr();
    bitmap.click_drag(add_heat);
    bitmap.anim_and_exit(draw_frame, free_grids);
}
