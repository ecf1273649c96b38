// Find the bug: the writes of a turn come before its reads, and still there is a race.

__global__ void mine(const unsigned *in, unsigned *out, size_t n, unsigned *totals) {
    __shared__ unsigned sums[THREADS];
    const int t = threadIdx.x;
    const size_t i = (size_t)blockIdx.x * THREADS + t;
    unsigned sum = i < n ? in[i] : 0;
    for (int gap = 1; gap < THREADS; gap *= 2) {
        sums[t] = sum;
        __syncthreads();
        if (t >= gap) sum += sums[t - gap];
    }
    if (i < n) out[i] = sum;
    if (t == THREADS - 1) totals[blockIdx.x] = sum;
}

static void launch_mine(Job *job) {
    scan_in_parts(mine, job->in, job->out, job->n, job->scratch); // this joins the blocks' parts
}
