// Fill in: a warp has made 16 x 16 sums, in two pieces of 8 columns. In each piece a lane holds
// four: two neighbours of one row, and the same two of the row 8 below. Lanes 0 to 3 share row 0,
// lanes 4 to 7 row 1, and so on.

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
        cp_async_wait<0>();
        __syncwarp();
        for (int k = 0; k < 64; k += 16)
            multiply_add(sums, 0, load_a(a_tile, 0, k), load_b(b_tile, 0, k));
        __syncwarp();
    }
    for (int piece = 0; piece < 2; piece++) {
        for (int i = 0; i < 4; i++) {
            const int row = top + FILL_IN + i / 2 * 8;
            const int column = left + piece * 8 + FILL_IN + i % 2;
            if (row < s.m && column < s.n)
                c[row * s.n + column] = __float2bfloat16(sums.pieces[piece][i]);
        }
    }
}

static void launch_mine(Job *job) {
    const Sizes s = job->sizes;
    mine<<<dim3(blocks_for(s.n, 16), blocks_for(s.m, 16)), 32>>>(job->a, job->b, job->c, s);
}
