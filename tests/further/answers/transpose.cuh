__global__ void mine(const float *in, float *out, size_t width, size_t height) {
    __shared__ float tile[16][17];
    const size_t left = blockIdx.x * 16, top = blockIdx.y * 16, x = threadIdx.x, y = threadIdx.y;
    if (left + x < width && top + y < height) tile[y][x] = in[(top + y) * width + left + x];
    __syncthreads();
    if (top + x < height && left + y < width) out[(left + y) * height + top + x] = tile[x][y];
}

static void launch_mine(Job *job) {
    const dim3 grid(blocks_for(job->width, 16), blocks_for(job->height, 16));
    mine<<<grid, dim3(16, 16)>>>(job->in, job->out, job->width, job->height);
}
