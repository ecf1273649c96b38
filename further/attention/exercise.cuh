// Exercise: attention in one kernel, with a warp for each query and no matrix of scores.
//
//   ladder attention --kernel mine              checks it, and on a GPU ranks it
//   ladder attention --kernel mine --sanitize   finds the line of a bad access
//   ladder grade attention
//
// Hints
// 1. Launch heads * length blocks of 32 threads. start_of_row() and keys_seen_by() do the indexing.
// 2. Lane l has columns l, l + 32 and so on: 2 of them at width 64, and 4 at width 128.
// 3. For each key, add up the lanes' products with __shfl_xor_sync, and divide by sqrt(width).
// 4. When the largest score grows, scale down the total and the mix. Divide once, at the end.

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(Tensors t, Sizes s) {
    // Your kernel here.
}

static void launch_mine(Job *job) {
    // Your launch here.
}
