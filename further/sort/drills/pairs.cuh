// Find the bug: each launch is a layer of a bitonic sort, and puts the smaller key of each pair
// first.

__global__ void mine(unsigned *keys, size_t n, size_t mask) {
    const size_t i = blockIdx.x * blockDim.x + threadIdx.x, partner = i ^ mask;
    if (i >= n || partner >= n) return;
    const unsigned first = keys[min(i, partner)], second = keys[max(i, partner)];
    keys[min(i, partner)] = min(first, second);
    keys[max(i, partner)] = max(first, second);
}

static void launch_mine(Job *job) {
    const unsigned blocks = blocks_for(job->n, 256);
    copy_keys_to_out(job);
    for (size_t run = 1; run < job->n; run *= 2) {
        mine<<<blocks, 256>>>(job->out, job->n, 2 * run - 1);
        for (size_t gap = run / 2; gap > 0; gap /= 2)
            mine<<<blocks, 256>>>(job->out, job->n, gap);
    }
}
