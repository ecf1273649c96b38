// Two steps that spend less on each pixel. Advanced, and safe to skip.
#pragma once

#include "kernels.cuh"

// ---- batched
// In `threads` a step is 4 instructions, and testing for escape and looping take more than that.
// But a point that has escaped never comes back: it grows until it is NaN, which is not small
// either. So test once in a batch of steps, and share the loop among several pixels.

enum {
    PIXELS = 4,      // a thread's, in a column: their steps are independent, so they overlap
    FIRST_BATCH = 4, // enough for 7 pixels in 10 of the book's picture
    BATCH = 16,
    TILE_WIDTH = 16, // so a warp has 16 x 8 pixels, which differ less than 32 x 4 would
    TILE_THREAD_ROWS = 2,
    TILES_EACH = 4, // side by side in a block
};

// While |c| <= 2, a point beyond 3 is beyond 7 after one step, and has escaped after two.
#define DOOMED 3.0f
enum { STEPS_TO_DOOM = 2 };

enum : unsigned { BLACK = 0xFF000000, RED = 0xFF0000FF }; // the lowest byte comes first

static __device__ void take_steps(float2 z[PIXELS], int steps, View view) {
#pragma unroll
    for (int s = 0; s < steps; s++)
        for (int p = 0; p < PIXELS; p++)
            z[p] = step(z[p], view);
}

// The real part alone is enough to prove doom, and costs one instruction.
static __device__ bool any_may_stay(const float2 z[PIXELS]) {
    bool any = false;
    for (int p = 0; p < PIXELS; p++)
        any |= fabsf(z[p].x) <= DOOMED;
    return any;
}

// Takes every step, unless it can return false because all the pixels are doomed.
static __device__ bool iterate(float2 z[PIXELS], View view) {
    int left = view.iterations;
    if (left >= FIRST_BATCH + STEPS_TO_DOOM) {
        take_steps(z, FIRST_BATCH, view);
        left -= FIRST_BATCH;
        for (; left >= BATCH + STEPS_TO_DOOM && any_may_stay(z); left -= BATCH)
            take_steps(z, BATCH, view);
        if (!any_may_stay(z)) return false;
    }
    for (; left > 0; left--)
        take_steps(z, 1, view);
    return true;
}

// Stores colours `first` to `end` - 1, a row apart: upwards from (x, y), or downwards.
static __device__ void store_column(unsigned char *pixels, View view, int x, int y, int direction,
                                    const unsigned colours[PIXELS], int first, int end) {
    if (x < 0 || x >= view.width) return;
    unsigned *start = (unsigned *)pixels + (ptrdiff_t)y * view.width + x;
    if (first == 0 && end >= PIXELS) { // nearly always, and then no store needs a guard
        for (int p = 0; p < PIXELS; p++)
            start[direction * p * view.width] = colours[p];
        return;
    }
    for (int p = 0; p < PIXELS; p++)
        if (p >= first && p < end) start[direction * p * view.width] = colours[p];
}

// With a mirror, those up to the middle one, which is its own image.
static __host__ __device__ int rows_to_draw(View view, bool mirror) {
    return mirror ? view.height / 2 + 1 : view.height;
}

// Where a column lands in the mirror, given the width; or a row, given the height.
static __device__ int mirror_image_of(int place, int length) {
    return length / 2 * 2 - place;
}

// Draws PIXELS pixels upwards from (x, y), and perhaps their mirror image.
static __device__ void draw_column(unsigned char *pixels, View view, float size, int x, int y,
                                   bool mirror) {
    float2 z[PIXELS];
    unsigned colours[PIXELS];
    for (int p = 0; p < PIXELS; p++) {
        z[p] = start_of(view, size, x, y + p);
        colours[p] = BLACK;
    }
    if (iterate(z, view))
        for (int p = 0; p < PIXELS; p++)
            colours[p] = is_small(z[p]) ? RED : BLACK;

    store_column(pixels, view, x, y, 1, colours, 0, rows_to_draw(view, mirror) - y);
    if (!mirror) return;
    const int mirror_x = mirror_image_of(x, view.width), mirror_y = mirror_image_of(y, view.height);
    store_column(pixels, view, mirror_x, mirror_y, -1, colours, mirror_y == view.height,
                 view.height / 2 - y);
}

// Blocks start more or less in order, so rows of tiles are taken from the two ends in turn. That
// mixes quick tiles, which wait on memory, with slow ones, which wait on arithmetic.
static __global__ void julia_batched(unsigned char *pixels, View view, float size, bool mirror) {
    const int tile_row = blockIdx.y % 2 ? blockIdx.y / 2 : gridDim.y - 1 - blockIdx.y / 2;
    const int x = (blockIdx.x * TILES_EACH + threadIdx.z) * TILE_WIDTH + threadIdx.x;
    const int y = (tile_row * TILE_THREAD_ROWS + threadIdx.y) * PIXELS;
    draw_column(pixels, view, size, x, y, mirror);
}

// Past 2, DOOMED proves nothing, and the set is only dust.
static bool has_large_c(View view) {
    return hypotf(view.c[0], view.c[1]) > 2;
}

// For blocks that each draw so many columns of one row of tiles.
static dim3 grid_of_tiles(View view, int columns_each, bool mirror) {
    // With an even width, column 0 is the mirror image of a column just past the edge.
    const int columns = view.width + mirror, rows = rows_to_draw(view, mirror);
    return dim3(blocks_for(columns, columns_each), blocks_for(rows, TILE_THREAD_ROWS * PIXELS));
}

static void launch_in_batches(Job *job, bool mirror) {
    const View view = job->view;
    if (has_large_c(view)) {
        launch_threads(job);
        return;
    }
    const dim3 grid = grid_of_tiles(view, TILES_EACH * TILE_WIDTH, mirror);
    julia_batched<<<grid, dim3(TILE_WIDTH, TILE_THREAD_ROWS, TILES_EACH)>>>(
        job->pixels, view, pixel_size(view), mirror);
    HANDLE_ERROR(cudaGetLastError());
}

static void launch_batched(Job *job) {
    launch_in_batches(job, false);
}

// ---- mirrored
// `batched` does little but the steps themselves, so the way on is to take fewer. z and -z have
// the same square, so a view centred on 0 needs only its lower half.

static bool is_symmetric(View view) {
    return view.center[0] == 0 && view.center[1] == 0;
}

static void launch_mirrored(Job *job) {
    launch_in_batches(job, is_symmetric(job->view));
}
