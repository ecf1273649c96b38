// Find the bug: each thread paints the value of the thread opposite. On a GPU the picture has
// stripes.

__global__ void mine(unsigned char *pixels, int width, int height) {
    __shared__ float cells[16][16];
    const int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    cells[threadIdx.y][threadIdx.x] = v(x, y);
    paint(pixels, width, height, x, y, cells[15 - threadIdx.y][15 - threadIdx.x]);
}

static void launch_mine(Job *job) {
    const dim3 grid(blocks_for(job->width, 16), blocks_for(job->height, 16));
    mine<<<grid, dim3(16, 16)>>>(job->pixels, job->width, job->height);
}
