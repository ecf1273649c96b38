// Make it fast: the result is right, but most of each sector that it loads is wasted. Waste none.

__global__ void mine(const float *a, const float *b, float *c, int m, int n, int k) {
    const int row = blockIdx.x * 32 + threadIdx.x, column = blockIdx.y * 8 + threadIdx.y;
    if (row >= m || column >= n) return;
    float sum = 0;
    for (int i = 0; i < k; i++)
        sum += a[row * k + i] * b[i * n + column];
    c[row * n + column] = sum;
}

static void launch_mine(Job *job) {
    const Sizes s = job->sizes;
    const dim3 grid(blocks_for(s.m, 32), blocks_for(s.n, 8));
    mine<<<grid, dim3(32, 8)>>>(job->a, job->b, job->c, s.m, s.n, s.k);
}
