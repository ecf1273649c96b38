// Runs, checks and times the steps of kernels.cuh. This becomes build/bin/heat.
// To learn CUDA, read heat.cu instead.
#include "common/cpu_anim.h"
#include "kernels.cuh"
#include "reference.cuh"
#include "tuned.cuh"

#include "exercise.cuh" // after the steps, whose helpers it may use

static const DemoKernel kernels[] = {
    {"global", launch_global, "two buffers that take turns"},
    {"texture", launch_texture, "the same, read through a texture"},
    {"shared", launch_shared, "a tile in shared memory, with its halo"},
    {"tuned", launch_tuned, "eight steps in one pass over memory"},
    {"in-place", launch_in_place, "reads neighbours that have moved on", DEMO_RACY_PITFALL},
    {"mine", launch_mine, "yours, in exercise.cuh", DEMO_EXERCISE},
    {},
};

static const Demo demo = {
    "heat",         "Spreads heat through a plate. In the window, drag to add more.",
    DEMO_ANIMATION, 256,
    16384,          kernels,
    NULL,           "1 1x50 40x1 33x9 120x20 23x121",
    "50000x43004",  "further/heat",
    65536};

static struct {
    Job job;
    float *grid; // on the host
    unsigned char *pixels, *is_fixed;
    void *allocations[3];
} show;

static size_t grid_bytes() {
    return sizeof(float) * show.job.plate.width * show.job.plate.height;
}

static void draw_frame(void *, int) {
    demo_shown_kernel()->launch(&show.job);
    HANDLE_ERROR(cudaMemcpy(show.grid, show.job.grids[0], grid_bytes(), cudaMemcpyDeviceToHost));
    for (size_t i = 0; i < grid_bytes(); i++) // red rises first, then green, then blue
        show.pixels[i] =
            (unsigned char)(255 * fminf(fmaxf(3 * show.grid[i / 4] - (float)(i % 4), 0), 1));
}

static void warm_around(int middle_x, int middle_y) {
    const Plate plate = show.job.plate;
    const int reach = 2 + plate.width / 32;
    for (int y = max(middle_y - reach, 0); y < min(middle_y + reach, plate.height); y++)
        for (int x = max(middle_x - reach, 0); x < min(middle_x + reach, plate.width); x++)
            if (!show.is_fixed[cell_at(plate, x, y)]) show.grid[cell_at(plate, x, y)] = 1;
}

// Warms a stroke along the drag. The mouse counts rows from the top.
static void add_heat(void *, int x0, int y0, int x1, int y1) {
    const int length = max(1, max(abs(x1 - x0), abs(y1 - y0)));
    for (long long along = 0; along <= length; along++)
        warm_around(x0 + (int)((x1 - x0) * along / length),
                    show.job.plate.height - 1 - y0 - (int)((y1 - y0) * along / length));
    HANDLE_ERROR(cudaMemcpy(show.job.grids[0], show.grid, grid_bytes(), cudaMemcpyHostToDevice));
}

static void free_memory(void *) {
    for (void *allocation : show.allocations)
        HANDLE_ERROR(cudaFree(allocation));
}

static cudaTextureObject_t texture_of(float *grid) {
    cudaResourceDesc memory = {};
    memory.resType = cudaResourceTypeLinear;
    memory.res.linear = {grid, cudaCreateChannelDesc<float>(), grid_bytes()};
    const cudaTextureDesc plain_reads = {};
    cudaTextureObject_t made;
    HANDLE_ERROR(cudaCreateTextureObject(&made, &memory, &plain_reads, NULL));
    return made;
}

int main(int argc, char **argv) {
    const DemoSettings *settings = demo_start(&demo, argc, argv);
    demo_reserve(17, 9);
    const int width = settings->width, height = settings->height;
    const size_t cells = settings->count, bytes = cells * sizeof(float);
    demo_steps_in_a_launch(STEPS);
    demo_work(DEMO_BYTES, 9.0 * (double)cells / HALO, "a cell is 9 bytes to move, once in 8 steps");
    if (cells > 1 << 28) demo_skip("texture", "a texture holds at most 2^28 elements");

    float *start = (float *)demo_malloc(bytes), *expected = (float *)demo_malloc(bytes);
    show.grid = (float *)demo_malloc(bytes);
    show.is_fixed = (unsigned char *)demo_malloc(cells);
    lay_out(start, show.is_fixed, settings);
    for (int i = 0; i < STEPS; i += 2) {
        step_on_cpu(i == 0 ? start : expected, show.grid, show.is_fixed, width, height);
        step_on_cpu(show.grid, expected, show.is_fixed, width, height);
    }

    Job *job = &show.job;
    HANDLE_ERROR(cudaMalloc(&show.allocations[0], demo_with_guards(bytes)));
    HANDLE_ERROR(cudaMalloc(&show.allocations[1], demo_with_guards(bytes)));
    HANDLE_ERROR(cudaMalloc(&show.allocations[2], cells));
    HANDLE_ERROR(cudaMemcpy(show.allocations[2], show.is_fixed, cells, cudaMemcpyHostToDevice));
    job->plate = {(const unsigned char *)show.allocations[2], width, height};
    job->grids[0] = (float *)demo_watch_output(show.allocations[0], show.grid, bytes);
    demo_output_starts_from(start);
    job->grids[1] = (float *)demo_watch_also(show.allocations[1], NULL, bytes);
    for (int i = 0; i < 2 && cells <= 1 << 28; i++)
        job->textures[i] = texture_of(job->grids[i]);

    while (const DemoKernel *kernel = demo_next_kernel()) {
        kernel->launch(job);
        HANDLE_ERROR(cudaMemcpy(show.grid, job->grids[0], bytes, cudaMemcpyDeviceToHost));
        // A step rounds 7 times, and averaging never enlarges an earlier error.
        demo_check_floats_within(show.grid, expected, cells, demo_rounding_error(7 * STEPS, 1));
        demo_time(job);
    }
    HANDLE_ERROR(cudaMemcpy(job->grids[0], start, bytes, cudaMemcpyHostToDevice));
    demo_finish();
    free(start);
    free(expected);

    CPUAnimBitmap bitmap(width, height);
    show.pixels = bitmap.get_ptr();
    bitmap.click_drag(add_heat);
    bitmap.anim_and_exit(draw_frame, free_memory);
}
