// Find the bug: there is a barrier, and yet the tiles at the picture's edge go wrong. paint() has a
// guard of its own.

__global__ void mine(unsigned char *pixels, int width, int height) {
    __shared__ float cells[16][16];
    const int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
    if (x >= width || y >= height) return;
    cells[threadIdx.y][threadIdx.x] = v(x, y);
    __syncthreads();
    paint(pixels, width, height, x, y, cells[15 - threadIdx.y][15 - threadIdx.x]);
}

static void launch_mine(Job *job) {
    const dim3 grid(blocks_for(job->width, 16), blocks_for(job->height, 16));
    mine<<<grid, dim3(16, 16)>>>(job->pixels, job->width, job->height);
}
