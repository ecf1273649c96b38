__global__ void mine(Matrix a, const float *x, float *y) {
    __shared__ float sums[64];
    float sum = 0;
    for (unsigned i = a.starts[blockIdx.x] + threadIdx.x; i < a.starts[blockIdx.x + 1]; i += 64)
        sum += a.values[i] * x[a.columns[i]];
    sums[threadIdx.x] = sum;
    for (unsigned half = 32; half > 0; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half) sums[threadIdx.x] += sums[threadIdx.x + half];
    }
    if (threadIdx.x == 0) y[blockIdx.x] = sums[0];
}

static void launch_mine(Job *job) {
    mine<<<job->a.rows, 64>>>(job->a, job->x, job->y);
}
