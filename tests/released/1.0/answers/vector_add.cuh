__global__ void mine(const int *a, const int *b, int *c, size_t n) {
    const size_t i = (size_t)blockIdx.x * 512 + threadIdx.x, j = i + 256;
    if (i < n) c[i] = add(a[i], b[i]);
    if (j < n) c[j] = add(a[j], b[j]);
}

static void launch_mine(Job *job) {
    mine<<<blocks_for(job->n, 512), 256>>>(job->a, job->b, job->c, job->n);
}
