// Find the bug: eight lanes share a row, so a warp has four rows. The sums come out far too large.

__global__ void mine(Matrix a, const float *x, float *y) {
    const unsigned row = (blockIdx.x * blockDim.x + threadIdx.x) / 8, lane = threadIdx.x % 8;
    float sum = 0;
    if (row < a.rows)
        for (unsigned i = a.starts[row] + lane; i < a.starts[row + 1]; i += 8)
            sum += a.values[i] * x[a.columns[i]];
    for (int gap = 16; gap > 0; gap /= 2)
        sum += __shfl_xor_sync(0xFFFFFFFF, sum, gap);
    if (row < a.rows && lane == 0) y[row] = sum;
}

static void launch_mine(Job *job) {
    mine<<<blocks_for(job->a.rows, 256 / 8), 256>>>(job->a, job->x, job->y);
}
