// The end of julia's ladder. Advanced, and safe to skip.
#pragma once

#include "batched.cuh"

// ---- tuned
// Most of the picture is plain black, and `mirrored` finds that out a pixel at a time. Here one
// lane follows a disc that holds a square of 8 x 8 pixels. If the whole disc escapes, so do they.

enum {
    SQUARE_SIDE = TILE_THREAD_ROWS * PIXELS,
    STRIP_WIDTH = 32 * SQUARE_SIDE, // a block's, with a square for each lane of its first warp
    STRIP_WARPS = 4,
    DISC_STEPS = 24, // few discs that last longer escape whole
    STEPS_FROM_BRINK = 4,
};

// A point farther out than this has escaped after STEPS_FROM_BRINK, since |z^2 + c| >= |z|^2 - |c|.
static float brink_of(View view) {
    float radius = 2 * sqrtf(ESCAPED); // twice, so that rounding cannot matter
    for (int i = 0; i < STEPS_FROM_BRINK; i++)
        radius = sqrtf(radius + hypotf(view.c[0], view.c[1]));
    return radius;
}

// A point within r of z lands within r * (2|z| + r) of where z does. So the disc grows, and holds
// all its points. False means only that nothing is proved.
static __device__ bool disc_escapes(float2 z, float radius, float brink, View view) {
    const float rounding = 1e-4f; // far more than a step loses, so near to 0
    const int last = min(DISC_STEPS, view.iterations - STEPS_FROM_BRINK);
    radius += rounding;
#pragma unroll 1
    for (int i = 0; i <= last && radius < 1; i++) {
        const float distance = sqrtf(z.x * z.x + z.y * z.y);
        if (distance - radius > brink) return true;
        radius = radius * (2 * distance + radius) + rounding;
        z = step(z, view);
    }
    return false;
}

// Slow strips, which wait on arithmetic, mostly lie near the middle row. Quick ones wait on memory.
// So every third row comes from the edge, and the rest from the middle: then both kinds run
// together, and the slowest start early.
static __device__ unsigned row_of_strips(bool mirror) {
    const unsigned turn = blockIdx.y, rows = gridDim.y;
    const unsigned from_middle = turn % 3 == 2 ? rows - 1 - turn / 3 : turn - turn / 3;
    if (mirror) return rows - 1 - from_middle;
    return from_middle % 2 ? rows / 2 - 1 - from_middle / 2 : rows / 2 + from_middle / 2;
}

// One warp paints a whole row. A mirror image's stores straddle sectors, and the two parts of a
// sector merge best when they come one after the other.
static __device__ void paint_row_black(unsigned char *pixels, View view, int left, int y) {
    unsigned *row = (unsigned *)pixels + (ptrdiff_t)y * view.width;
    const int x = left + (int)threadIdx.x;
    if (left >= 0 && left + STRIP_WIDTH <= view.width) { // nearly always, and it needs no guards
        unsigned *own = row + x;
        for (int i = 0; i < STRIP_WIDTH; i += 32)
            own[i] = BLACK;
        return;
    }
    for (int i = 0; i < STRIP_WIDTH; i += 32)
        if (x + i >= 0 && x + i < view.width) row[x + i] = BLACK;
}

static __device__ void paint_strip_black(unsigned char *pixels, View view, int left, int bottom,
                                         bool mirror) {
    const int middle_y = view.height / 2, rows = rows_to_draw(view, mirror);
    const int mirror_left = mirror_image_of(left + STRIP_WIDTH - 1, view.width);
    for (int i = 0; i < SQUARE_SIDE; i += STRIP_WARPS) {
        const int y = bottom + i + (int)threadIdx.y, mirror_y = mirror_image_of(y, view.height);
        if (y < rows) paint_row_black(pixels, view, left, y);
        if (mirror && y < middle_y && mirror_y < view.height)
            paint_row_black(pixels, view, mirror_left, mirror_y);
    }
}

// A block paints its strip black, and then draws only the tiles that a disc leaves in doubt.
static __global__ void __launch_bounds__(32 * STRIP_WARPS)
    julia_tuned(unsigned char *pixels, View view, float size, float brink, bool mirror) {
    __shared__ unsigned in_doubt; // a bit for each square, and so two for each tile
    const unsigned lane = threadIdx.x, warp = threadIdx.y;
    const int left = blockIdx.x * STRIP_WIDTH, y = row_of_strips(mirror) * SQUARE_SIDE;
    paint_strip_black(pixels, view, left, y, mirror);
    if (warp == 0) {
        const int half = SQUARE_SIDE / 2;
        const float2 centre = start_of(view, size, left + lane * SQUARE_SIDE + half, y + half);
        const float to_corner = size * half * sqrtf(2);
        const unsigned votes =
            __ballot_sync(0xFFFFFFFF, !disc_escapes(centre, to_corner, brink, view));
        if (lane == 0) in_doubt = votes;
    }
    __syncthreads();

    if (!in_doubt) return;
#pragma unroll 1
    for (unsigned tile = warp; tile < STRIP_WIDTH / TILE_WIDTH; tile += STRIP_WARPS) {
        const int x = left + tile * TILE_WIDTH + lane % TILE_WIDTH;
        if (in_doubt >> 2 * tile & 3)
            draw_column(pixels, view, size, x, y + lane / TILE_WIDTH * PIXELS, mirror);
    }
}

static void launch_tuned(Job *job) {
    const View view = job->view;
    if (has_large_c(view)) {
        launch_threads(job);
        return;
    }
    const bool mirror = is_symmetric(view);
    julia_tuned<<<grid_of_tiles(view, STRIP_WIDTH, mirror), dim3(32, STRIP_WARPS)>>>(
        job->pixels, view, pixel_size(view), brink_of(view), mirror);
    HANDLE_ERROR(cudaGetLastError());
}
