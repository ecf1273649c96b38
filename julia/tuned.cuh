// ---- batched
// In `threads` a step is 4 instructions, and testing for escape and looping take more than that.
// But a point that has escaped never comes back: it grows until it is NaN, which is not small
// either. So test once in a batch of steps, and share the loop among several pixels.

enum {
    PIXELS = 4,      // a thread's, in a column: their steps are independent, so they overlap
    FIRST_BATCH = 4, // enough for 7 pixels in 10 of the book's picture
    BATCH = 8,
    TILE_WIDTH = 16, // which makes a warp's pixels 16x8: a squarer patch finishes more evenly
    TILE_THREAD_ROWS = 8,
};

// While |c| <= 2, a point beyond 3 is beyond 7 after one step, and has escaped after two.
#define DOOMED 3.0f
enum { STEPS_TO_DOOM = 2 };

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

static __device__ void iterate(float2 z[PIXELS], bool stays[PIXELS], View view) {
    int left = view.iterations;
    if (left >= FIRST_BATCH + STEPS_TO_DOOM) {
        take_steps(z, FIRST_BATCH, view);
        if (!any_may_stay(z)) return;
        left -= FIRST_BATCH;
    }
    for (; left >= BATCH + STEPS_TO_DOOM; left -= BATCH) {
        take_steps(z, BATCH, view);
        if (!any_may_stay(z)) return;
    }
    for (; left > 0; left--)
        take_steps(z, 1, view);
    for (int p = 0; p < PIXELS; p++)
        stays[p] = is_small(z[p]);
}

// Blocks start in order of blockIdx.x, which here goes up the picture, not across it. That mixes
// quick tiles, which wait on memory, with slow ones, which wait on arithmetic.
static __global__ void julia_batched(unsigned char *pixels, View view, float size, bool mirror) {
    const int x = blockIdx.y * blockDim.x + threadIdx.x;
    const int first_y = (blockIdx.x * blockDim.y + threadIdx.y) * PIXELS;
    float2 z[PIXELS];
    bool stays[PIXELS] = {};
    for (int p = 0; p < PIXELS; p++)
        z[p] = start_of(view, size, x, first_y + p);
    iterate(z, stays, view);

    const int middle_y = view.height / 2, rows = mirror ? middle_y + 1 : view.height;
    const int mirror_x = view.width / 2 * 2 - x;
    for (int p = 0; p < PIXELS; p++) {
        const int y = first_y + p, mirror_y = 2 * middle_y - y;
        if (x < view.width && y < rows) paint(pixels, view, x, y, stays[p]);
        if (mirror && mirror_x >= 0 && mirror_x < view.width && y < middle_y &&
            mirror_y < view.height)
            paint(pixels, view, mirror_x, mirror_y, stays[p]);
    }
}

static void launch_in_batches(Job *job, bool mirror) {
    const View view = job->view;
    if (hypotf(view.c[0], view.c[1]) > 2) { // then DOOMED proves nothing, and the set is only dust
        launch_threads(job);
        return;
    }
    // With an even width, column 0 is the mirror image of a column just past the edge.
    const int columns = view.width + mirror, rows = mirror ? view.height / 2 + 1 : view.height;
    const dim3 grid(blocks_for(rows, TILE_THREAD_ROWS * PIXELS), blocks_for(columns, TILE_WIDTH));
    julia_batched<<<grid, dim3(TILE_WIDTH, TILE_THREAD_ROWS)>>>(job->pixels, view, pixel_size(view),
                                                                mirror);
    HANDLE_ERROR(cudaGetLastError());
}

static void launch_batched(Job *job) {
    launch_in_batches(job, false);
}

// ---- tuned
// `batched` does little but the steps themselves, so the way on is to take fewer. z and -z have
// the same square, so a view centred on 0 needs only its lower half.

static bool is_symmetric(View view) {
    return view.center[0] == 0 && view.center[1] == 0;
}

static void launch_tuned(Job *job) {
    launch_in_batches(job, is_symmetric(job->view));
}
