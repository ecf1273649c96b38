// Find the bug: the pixels near the picture's right and top edges go wrong.

__global__ void mine(Picture in, float *out, int radius) {
    __shared__ Tile tile;
    const int own_x = blockIdx.x * TILE_WIDTH + threadIdx.x;
    if (own_x >= in.width) return;
    const int left = blockIdx.x * TILE_WIDTH - radius, top = blockIdx.y * TILE_HEIGHT - radius;
    for (int y = threadIdx.y; y < TILE_HEIGHT + 2 * radius; y += TILE_HEIGHT)
        for (int x = threadIdx.x; x < TILE_WIDTH + 2 * radius; x += TILE_WIDTH)
            tile[y][x] = pixel_at(in, left + x, top + y); // 0 outside the picture
    __syncthreads();
    convolve_tile(tile, in, out, radius); // this has a guard of its own
}

static void launch_mine(Job *job) {
    mine<<<tiles_of(job->in), dim3(TILE_WIDTH, TILE_HEIGHT)>>>(job->in, job->out, job->radius);
}
