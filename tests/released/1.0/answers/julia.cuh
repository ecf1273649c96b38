__global__ void mine(unsigned char *pixels, View view, float size) {
    const int x = blockIdx.x * 8 + threadIdx.x, y = blockIdx.y * 32 + threadIdx.y;
    if (x >= view.width || y >= view.height) return;
    paint(pixels, view, x, y, stays_small(start_of(view, size, x, y), view));
}

static void launch_mine(Job *job) {
    const dim3 grid(blocks_for(job->view.width, 8), blocks_for(job->view.height, 32));
    mine<<<grid, dim3(8, 32)>>>(job->pixels, job->view, pixel_size(job->view));
}
