// Make it fast: the picture is right, but each warp uses one of its 32 lanes. Keep at least 10 at
// work, on average.

__global__ void mine(unsigned char *pixels, View view, float size) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= view.width || y >= view.height) return;
    paint(pixels, view, x, y, stays_small(start_of(view, size, x, y), view));
}

static void launch_mine(Job *job) {
    const dim3 block(1, 1);
    const dim3 grid(blocks_for(job->view.width, block.x), blocks_for(job->view.height, block.y));
    mine<<<grid, block>>>(job->pixels, job->view, pixel_size(job->view));
}
