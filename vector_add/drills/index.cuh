// Fill in: each thread adds one pair of elements. Which one is its own?

__global__ void mine(const int *a, const int *b, int *c, size_t n) {
    const size_t i = FILL_IN;
    if (i < n) c[i] = add(a[i], b[i]);
}

static void launch_mine(Job *job) {
    const unsigned blocks = (job->n + 127) / 128;
    mine<<<blocks, 128>>>(job->a, job->b, job->c, job->n);
}
