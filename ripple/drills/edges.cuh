// Find the bug: this is right when both sides of the picture are multiples of 16.

__global__ void mine(unsigned char *pixels, int width, int height, float phase) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width && y >= height) return;
    ((unsigned *)pixels)[y * width + x] = grey_pixel(x - width / 2, y - height / 2, phase);
}

static void launch_mine(Job *job) {
    const dim3 grid(blocks_for(job->width, 16), blocks_for(job->height, 16));
    mine<<<grid, dim3(16, 16)>>>(job->pixels, job->width, job->height, job->phase);
}
