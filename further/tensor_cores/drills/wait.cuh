// Find the bug: cp.async fills two tiles in the background, and the warp multiplies them. On a GPU
// it is right only by luck.

__global__ void mine(const bf16 *a, const bf16 *b, bf16 *c, Sizes s) {
    __shared__ Tile<16> a_tile, b_tile; // 16 rows of 64 values
    const int top = blockIdx.y * 16, left = blockIdx.x * 16, lane = threadIdx.x;
    Sums<16> sums = {};
    for (int first = 0; first < s.k; first += 64) {
        for (int row = lane / 8; row < 16; row += 4) {
            const int column = lane % 8 * 8, k = first + column;
            cp_async(a_tile.at(row, column), &a[(top + row) * s.pitch + k],
                     top + row < s.m && k < s.k);
            cp_async(b_tile.at(row, column), &b[(left + row) * s.pitch + k],
                     left + row < s.n && k < s.k);
        }
        cp_async_commit();
        __syncwarp();
        for (int k = 0; k < 64; k += 16)
            multiply_add(sums, 0, load_a(a_tile, 0, k), load_b(b_tile, 0, k));
        __syncwarp();
    }
    store_sums(sums, &c[top * s.n + left], s.n, s.m - top, s.n - left);
}

static void launch_mine(Job *job) {
    const Sizes s = job->sizes;
    mine<<<dim3(blocks_for(s.n, 16), blocks_for(s.m, 16)), 32>>>(job->a, job->b, job->c, s);
}
