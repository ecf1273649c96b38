__global__ void mine(const unsigned char *data, size_t n, unsigned *bins) {
    __shared__ unsigned own[8][BINS];
    for (int warp = 0; warp < 8; warp++)
        own[warp][threadIdx.x] = 0;
    __syncthreads();
    for (size_t i = blockIdx.x * BINS + threadIdx.x; i < n; i += gridDim.x * BINS)
        atomicAdd(&own[threadIdx.x / 32][data[i]], 1);
    __syncthreads();
    unsigned total = 0;
    for (int warp = 0; warp < 8; warp++)
        total += own[warp][threadIdx.x];
    atomicAdd(&bins[threadIdx.x], total);
}

static void launch_mine(Job *job) {
    clear_bins(job);
    mine<<<blocks_to_fill(job, BINS, 4), BINS>>>(job->data, job->n, job->bins);
}
