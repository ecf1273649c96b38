__global__ void mine(const int *in, int *out, size_t n, int factor) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = factor * in[i];
}

static void launch_mine(Job *job) {
    mine<<<blocks_for(job->n, 64), 64>>>(job->in, job->out, job->n, job->factor);
}
