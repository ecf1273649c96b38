// Fill in: find the y of this thread, and the place of its pixel. The rows lie end to end, and each
// has view.width pixels.

__global__ void mine(uchar4 *pixels, View view, float size) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = FILL_IN;
    if (x >= view.width || y >= view.height) return;
    const bool is_red = stays_small(start_of(view, size, x, y), view);
    pixels[FILL_IN] = make_uchar4(is_red ? 255 : 0, 0, 0, 255);
}

static void launch_mine(Job *job) {
    const dim3 grid(blocks_for(job->view.width, 16), blocks_for(job->view.height, 16));
    mine<<<grid, dim3(16, 16)>>>((uchar4 *)job->pixels, job->view, pixel_size(job->view));
}
