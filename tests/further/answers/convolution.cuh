__global__ void mine(Picture in, float *out, int radius) {
    __shared__ Tile tile;
    const int left = blockIdx.x * TILE_WIDTH, top = blockIdx.y * TILE_HEIGHT, side = 2 * radius + 1;
    for (int y = threadIdx.y; y < TILE_HEIGHT + 2 * radius; y += TILE_HEIGHT / 2)
        for (int x = threadIdx.x; x < TILE_WIDTH + 2 * radius; x += TILE_WIDTH)
            tile[y][x] = pixel_at(in, left + x - radius, top + y - radius);
    __syncthreads();
    float upper = 0, lower = 0;
    for (int row = 0; row <= side; row++) {
        for (int column = 0; column < side; column++) {
            const float pixel = tile[2 * threadIdx.y + row][threadIdx.x + column];
            if (row < side) upper += constant_filter[row * side + column] * pixel;
            if (row > 0) lower += constant_filter[(row - 1) * side + column] * pixel;
        }
    }
    const int x = left + threadIdx.x, y = top + 2 * threadIdx.y;
    if (is_inside(in, x, y)) out[(size_t)y * in.width + x] = upper;
    if (is_inside(in, x, y + 1)) out[(size_t)(y + 1) * in.width + x] = lower;
}

static void launch_mine(Job *job) {
    mine<<<tiles_of(job->in), dim3(TILE_WIDTH, TILE_HEIGHT / 2)>>>(job->in, job->out, job->radius);
}
