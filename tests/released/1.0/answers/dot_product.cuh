__global__ void mine(const float *a, const float *b, size_t n, Sums *sums) {
    __shared__ float shares[THREADS];
    shares[threadIdx.x] = sum_of_own_products(a, b, n);
    __syncthreads();
    if (threadIdx.x >= WARP) return;
    float sum = 0;
    for (int i = threadIdx.x; i < THREADS; i += WARP)
        sum += shares[i];
    sum = warp_sum(sum);
    if (threadIdx.x == 0) sums->of_block[blockIdx.x] = sum;
}

static void launch_mine(Job *job) {
    job->blocks = min(blocks_for(job->n, THREADS), MAX_BLOCKS);
    mine<<<job->blocks, THREADS>>>(job->a, job->b, job->n, job->sums);
}
