// Find the bug: every sum is right, and yet this kernel damages memory.

__global__ void mine(const int *a, const int *b, int *c, size_t n) {
    const size_t i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i <= n) c[i] = add(a[i], b[i]);
}

static void launch_mine(Job *job) {
    const unsigned blocks = (job->n + 127) / 128;
    mine<<<blocks, 128>>>(job->a, job->b, job->c, job->n);
}
