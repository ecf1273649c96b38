__global__ void mine(const float *x, float *out, size_t n, float ref) {
    for (size_t i = blockIdx.x * 256 + threadIdx.x; i < n; i += (size_t)64 * 256)
        out[i] = fabsf(x[i] - ref);
}

static void launch_mine(Job *job) {
    mine<<<64, 256>>>(job->x, job->out, job->n, job->ref);
}
