// Fill in: there are two grids, 0 and 1, and the heat starts in 0. Which does each step read, and
// which does it write?

__global__ void mine(const float *before, float *after, Plate plate) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (!is_inside(plate, x, y)) return;
    const size_t i = cell_at(plate, x, y);
    const float left = temperature(before, plate, x - 1, y);
    const float right = temperature(before, plate, x + 1, y);
    const float below = temperature(before, plate, x, y - 1);
    const float above = temperature(before, plate, x, y + 1);
    after[i] = plate.is_fixed[i] ? before[i] : relaxed(before[i], left, right, below, above);
}

static void launch_mine(Job *job) {
    for (int step = 0; step < STEPS; step++) {
        float *from = job->grids[FILL_IN], *to = job->grids[FILL_IN];
        mine<<<blocks_over(job->plate), block_shape>>>(from, to, job->plate);
    }
}
