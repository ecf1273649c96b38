// Find the bug: it compiles, and then the kernel cannot read its points. job->x and job->out are on
// the device. job->host_x and job->host_out are on the host.

__global__ void mine(const float *x, float *out, size_t n, float ref) {
    const size_t i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = fabsf(x[i] - ref);
}

static void launch_mine(Job *job) {
    mine<<<blocks_for(job->n, 256), 256>>>(job->host_x, job->out, job->n, job->ref);
}
