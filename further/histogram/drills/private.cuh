// Find the bug: each block counts in bins of its own, and adds those up at the end. It has a thread
// for each bin.

__global__ void mine(const unsigned char *data, size_t n, unsigned *bins) {
    __shared__ unsigned own[BINS];
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        atomicAdd(&own[data[i]], 1);
    __syncthreads();
    atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

static void launch_mine(Job *job) {
    clear_bins(job);
    mine<<<blocks_to_fill(job, BINS, 4), BINS>>>(job->data, job->n, job->bins);
}
