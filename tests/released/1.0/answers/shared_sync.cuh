__global__ void mine(unsigned char *pixels, int width, int height) {
    __shared__ float cells[16][32];
    const int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    cells[threadIdx.y][threadIdx.x] = v(x, y);
    __syncthreads();
    paint(pixels, width, height, x, y, cells[threadIdx.y ^ 15][threadIdx.x ^ 15]);
}

static void launch_mine(Job *job) {
    const dim3 grid(blocks_for(job->width, 32), blocks_for(job->height, 16));
    mine<<<grid, dim3(32, 16)>>>(job->pixels, job->width, job->height);
}
