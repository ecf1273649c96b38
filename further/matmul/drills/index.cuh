// Fill in: A has m rows of k, B has k rows of n, and C has m rows of n. A thread multiplies one row
// of A by one column of B.

__global__ void mine(const float *a, const float *b, float *c, int m, int n, int k) {
    const int column = blockIdx.x * 32 + threadIdx.x, row = blockIdx.y * 8 + threadIdx.y;
    if (row >= m || column >= n) return;
    float sum = 0;
    for (int i = 0; i < k; i++)
        sum += a[FILL_IN] * b[FILL_IN];
    c[row * n + column] = sum;
}

static void launch_mine(Job *job) {
    const Sizes s = job->sizes;
    const dim3 grid(blocks_for(s.n, 32), blocks_for(s.m, 8));
    mine<<<grid, dim3(32, 8)>>>(job->a, job->b, job->c, s.m, s.n, s.k);
}
