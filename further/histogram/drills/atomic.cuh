// Find the bug: the counts come out too low.

__global__ void mine(const unsigned char *data, size_t n, unsigned *bins) {
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        bins[data[i]] += 1;
}

static void launch_mine(Job *job) {
    clear_bins(job);
    mine<<<blocks_to_fill(job, BINS, 4), BINS>>>(job->data, job->n, job->bins);
}
