static __device__ unsigned pair_at(const bf16 *matrix, int rows, Sizes s, int row, int column) {
    return pair_of(element(matrix, rows, s, row, column),
                   element(matrix, rows, s, row, column + 1));
}

__global__ void mine(const bf16 *a, const bf16 *b, bf16 *c, Sizes s) {
    const int top = blockIdx.y * 16, left = blockIdx.x * 16;
    const int y = threadIdx.x / 4, x = threadIdx.x % 4 * 2;
    Sums<16> sums = {};
    for (int k = 0; k < s.k; k += 16) {
        Fragment from_a, from_b;
        for (int i = 0; i < 4; i++) {
            from_a.pairs[i] = pair_at(a, s.m, s, top + y + i % 2 * 8, k + x + i / 2 * 8);
            from_b.pairs[i] = pair_at(b, s.n, s, left + y + i / 2 * 8, k + x + i % 2 * 8);
        }
        multiply_add(sums, 0, from_a, from_b);
    }
    store_sums(sums, &c[(size_t)top * s.n + left], s.n, s.m - top, s.n - left);
}

static void launch_mine(Job *job) {
    const Sizes s = job->sizes;
    mine<<<dim3(blocks_for(s.n, 16), blocks_for(s.m, 16)), 32>>>(job->a, job->b, job->c, s);
}
