// Make it fast: a warp reads down a column of the tile, and all its lanes meet in one bank. Leave
// no bank conflict.

__global__ void mine(const float *in, float *out, size_t width, size_t height) {
    __shared__ float tile[32][32];
    const size_t left = blockIdx.x * 32, top = blockIdx.y * 32, x = threadIdx.x, y = threadIdx.y;
    if (left + x < width && top + y < height) tile[y][x] = in[(top + y) * width + left + x];
    __syncthreads();
    if (top + x < height && left + y < width) out[(left + y) * height + top + x] = tile[x][y];
}

static void launch_mine(Job *job) {
    const dim3 grid(blocks_for(job->width, 32), blocks_for(job->height, 32));
    mine<<<grid, dim3(32, 32)>>>(job->in, job->out, job->width, job->height);
}
