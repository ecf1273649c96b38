// Fill in: a block makes TILE_WIDTH columns. Where does its tile start, with the halo, and how wide
// is it?

__global__ void mine(Picture in, float *out, int radius) {
    __shared__ Tile tile;
    const int left = FILL_IN, top = blockIdx.y * TILE_HEIGHT - radius;
    for (int y = threadIdx.y; y < TILE_HEIGHT + 2 * radius; y += TILE_HEIGHT)
        for (int x = threadIdx.x; x < FILL_IN; x += TILE_WIDTH)
            tile[y][x] = pixel_at(in, left + x, top + y); // 0 outside the picture
    __syncthreads();
    convolve_tile(tile, in, out, radius); // this has a guard of its own
}

static void launch_mine(Job *job) {
    mine<<<tiles_of(job->in), dim3(TILE_WIDTH, TILE_HEIGHT)>>>(job->in, job->out, job->radius);
}
