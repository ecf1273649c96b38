// Exercise: multiply through shared tiles, with two sums in each thread.
//
//   ladder matmul --kernel mine              checks it, and on a GPU ranks it
//   ladder matmul --kernel mine --sanitize   finds the line of a bad access
//   ladder grade matmul
//
// Hints
// 1. job->sizes has m, n and k. element() gives 0 past an edge, and store() has the guard for C.
// 2. Let 16 x 16 threads make 32 rows of 16 columns. A thread has rows y and y + 16.
// 3. So A's tile is 32 x 16, and each thread loads two of its elements.
// 4. Read each element of B once, and use it for both sums. Each turn needs two barriers.

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(const float *a, const float *b, float *c, Sizes s) {
    // Your kernel here.
}

static void launch_mine(Job *job) {
    // Your launch here.
}
