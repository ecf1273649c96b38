// Fill in: each round folds the block's sums in half. Which sum does thread t add to its own?

__global__ void mine(const float *a, const float *b, size_t n, Sums *sums) {
    __shared__ float partial[THREADS];
    const unsigned t = threadIdx.x;
    partial[t] = sum_of_own_products(a, b, n);
    __syncthreads();
    for (unsigned half = THREADS / 2; half > 0; half /= 2) {
        if (t < half) partial[t] += partial[FILL_IN];
        __syncthreads();
    }
    if (t == 0) sums->of_block[blockIdx.x] = partial[0];
}

static void launch_mine(Job *job) {
    job->blocks = min(blocks_for(job->n, THREADS), 32u); // the CPU adds up so many sums
    mine<<<job->blocks, THREADS>>>(job->a, job->b, job->n, job->sums);
}
