// Fill in: in each turn, a thread adds the sum that lies `gap` places before its own. Which threads
// have one, and where is it?

__global__ void mine(const unsigned *in, unsigned *out, size_t n, unsigned *totals) {
    __shared__ unsigned sums[THREADS];
    const int t = threadIdx.x;
    const size_t i = (size_t)blockIdx.x * THREADS + t;
    unsigned sum = i < n ? in[i] : 0;
    for (int gap = 1; gap < THREADS; gap *= 2) {
        sums[t] = sum;
        __syncthreads();
        if (FILL_IN) sum += sums[FILL_IN];
        __syncthreads();
    }
    if (i < n) out[i] = sum;
    if (t == THREADS - 1) totals[blockIdx.x] = sum;
}

static void launch_mine(Job *job) {
    scan_in_parts(mine, job->in, job->out, job->n, job->scratch); // this joins the blocks' parts
}
