__global__ void mine(const float *a, const float *b, float *c, Sizes s) {
    __shared__ float a_tile[32][16], b_tile[16][16];
    const int x = threadIdx.x, y = threadIdx.y, column = blockIdx.x * 16 + x,
              row = blockIdx.y * 32 + y;
    float upper = 0, lower = 0;
    for (int first = 0; first < s.k; first += 16) {
        a_tile[y][x] = element(a, s.m, s.k, row, first + x);
        a_tile[y + 16][x] = element(a, s.m, s.k, row + 16, first + x);
        b_tile[y][x] = element(b, s.k, s.n, first + y, column);
        __syncthreads();
        for (int i = 0; i < 16; i++) {
            upper += a_tile[y][i] * b_tile[i][x];
            lower += a_tile[y + 16][i] * b_tile[i][x];
        }
        __syncthreads();
    }
    store(c, s, row, column, upper);
    store(c, s, row + 16, column, lower);
}

static void launch_mine(Job *job) {
    const dim3 grid(blocks_for(job->sizes.n, 16), blocks_for(job->sizes.m, 32));
    mine<<<grid, dim3(16, 16)>>>(job->a, job->b, job->c, job->sizes);
}
