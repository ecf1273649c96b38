// Find the bug: this is right for 1,024 elements, but not for 1,000.

__global__ void mine(const int *a, const int *b, int *c, size_t n) {
    const size_t i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = add(a[i], b[i]);
}

static void launch_mine(Job *job) {
    const unsigned blocks = job->n / 128;
    mine<<<blocks, 128>>>(job->a, job->b, job->c, job->n);
}
