#include "../../../further/heat/ladder.cu"

#include "copy.cuh"

static void launch_copy(Job *job) {
    for (int step = 0; step < STEPS; step++)
        copy_filled(job->grids[0], grid_bytes());
}

static const DemoKernel peers[] = {
    {"copy", launch_copy, "cudaMemcpy of the grid, for each step", DEMO_BASELINE | DEMO_ONLY_FILLS},
    {}};

__attribute__((constructor)) static void add_peers() {
    demo_add_kernels(peers);
}
