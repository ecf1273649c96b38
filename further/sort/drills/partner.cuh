// Fill in: each launch is a layer of a bitonic sort. With a mask of 1 the pairs are 0-1 and 2-3.
// With 2 they are 0-2 and 1-3, and with 3 they are 0-3 and 1-2.

__global__ void mine(unsigned *keys, size_t n, size_t mask) {
    const size_t i = blockIdx.x * blockDim.x + threadIdx.x, partner = FILL_IN;
    if (partner < i || partner >= n) return;
    const unsigned first = keys[i], second = keys[partner];
    keys[i] = min(first, second);
    keys[partner] = max(first, second);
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
