// Exercise: multiply with mma.sync, from fragments that you gather by hand.
//
//   ladder tensor_cores --kernel mine              checks it, and on a GPU ranks it
//   ladder tensor_cores --kernel mine --sanitize   finds the line of a bad access
//   ladder grade tensor_cores
//
// Hints
// 1. Let a block be one warp, which makes 16 x 16 of C in a Sums<16>. It needs sm_80 or later.
// 2. common/ptx/mma.cuh draws which pair of which square each lane holds. A's and B's differ.
// 3. element() gives 0 past an edge, and pair_of() packs two values into a register.
// 4. Call multiply_add() for each 16 values of k, in every lane. store_sums() has the guards for C.

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(const bf16 *a, const bf16 *b, bf16 *c, Sizes s) {
    // Your kernel here.
}

static void launch_mine(Job *job) {
    // Your launch here.
}
