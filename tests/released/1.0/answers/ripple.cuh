__global__ void mine(unsigned char *pixels, int width, int height, float phase) {
    const int first = 2 * (blockIdx.x * blockDim.x + threadIdx.x), y = blockIdx.y;
    for (int x = first; x < first + 2 && x < width; x++)
        ((unsigned *)pixels)[(size_t)y * width + x] =
            grey_pixel(x - width / 2, y - height / 2, phase);
}

static void launch_mine(Job *job) {
    const dim3 grid(blocks_for(job->width, 256), job->height);
    mine<<<grid, 128>>>(job->pixels, job->width, job->height, job->phase);
}
