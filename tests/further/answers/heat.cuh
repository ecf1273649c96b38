__global__ void mine(const float *before, float *after, Plate plate) {
    const int x = blockIdx.x * 32 + threadIdx.x, bottom = blockIdx.y * 8;
    float below = temperature(before, plate, x, bottom - 1),
          own = temperature(before, plate, x, bottom);
    for (int y = bottom; y < bottom + 8 && is_inside(plate, x, y); y++) {
        const float above = temperature(before, plate, x, y + 1);
        const float next = relaxed(own, temperature(before, plate, x - 1, y),
                                   temperature(before, plate, x + 1, y), below, above);
        after[cell_at(plate, x, y)] = plate.is_fixed[cell_at(plate, x, y)] ? own : next;
        below = own;
        own = above;
    }
}

static void launch_mine(Job *job) {
    for (int i = 0; i < STEPS; i++)
        mine<<<blocks_over(job->plate), 32>>>(job->grids[i % 2], job->grids[1 - i % 2], job->plate);
}
