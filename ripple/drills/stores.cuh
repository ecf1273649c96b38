// Make it fast: a pixel is stored a byte at a time, so each warp goes to the same memory four
// times. Store it at once.

__global__ void mine(unsigned char *pixels, int width, int height, float phase) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    const unsigned four_bytes = grey_pixel(x - width / 2, y - height / 2, phase);
    for (int i = 0; i < 4; i++)
        pixels[4 * (y * width + x) + i] = four_bytes >> 8 * i;
}

static void launch_mine(Job *job) {
    const dim3 grid(blocks_for(job->width, 16), blocks_for(job->height, 16));
    mine<<<grid, dim3(16, 16)>>>(job->pixels, job->width, job->height, job->phase);
}
