// Fill in: there are only 8 blocks of 128 threads, so each thread loops. How far must it step, so
// that every point is done just once?

__global__ void mine(const float *x, float *out, size_t n, float ref) {
    const size_t first = blockIdx.x * blockDim.x + threadIdx.x;
    for (size_t i = first; i < n; i += FILL_IN)
        out[i] = fabsf(x[i] - ref);
}

static void launch_mine(Job *job) {
    mine<<<8, 128>>>(job->x, job->out, job->n, job->ref);
}
