// Exercise: layer normalisation, which has the same shape as a softmax.
// For each row, out = (in - mean) / sqrt(variance + 1e-5). Nothing is masked here.
//
//   ladder softmax --kernel mine              checks it, and on a GPU ranks it
//   ladder softmax --kernel mine --sanitize   finds the line of a bad access
//   ladder grade softmax
//
// Hints
// 1. Start from softmax_warps, with row_of_warp and sum_in_warp.
// 2. The first pass adds up the row, for its mean.
// 3. The second adds up (in - mean) squared. The variance is that over the number of columns.
// 4. The third writes the results. rsqrtf(x) is 1 / sqrtf(x).

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(Job job) {
    // Your kernel here.
}

static void launch_mine(Job *job) {
    // Your launch here.
}
