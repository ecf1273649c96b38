// Fill in: `in` has `height` rows of `width` floats, and `out` has `width` rows of `height`. Where
// does element (x, y) go?

__global__ void mine(const float *in, float *out, size_t width, size_t height) {
    const size_t x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 8 + threadIdx.y;
    if (x < width && y < height) out[FILL_IN] = in[y * width + x];
}

static void launch_mine(Job *job) {
    const dim3 grid(blocks_for(job->width, 32), blocks_for(job->height, 8));
    mine<<<grid, dim3(32, 8)>>>(job->in, job->out, job->width, job->height);
}
