// Exercise: count the bytes with a set of bins for each warp.
//
//   ladder histogram --kernel mine              checks it, and on a GPU ranks it
//   ladder histogram --kernel mine --sanitize   finds the line of a bad access
//   ladder grade histogram
//
// Hints
// 1. job->data has job->n bytes. Clear job->bins first, with clear_bins(job).
// 2. With 256 threads, a block needs __shared__ unsigned own[8][BINS]. Zero all of it, and wait.
// 3. Count in own[threadIdx.x / 32]. The lanes of one warp still need atomicAdd.
// 4. Wait again. Then let each thread add up one bin of all 8 sets, and make one global atomic.

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(const unsigned char *data, size_t n, unsigned *bins) {
    // Your kernel here.
}

static void launch_mine(Job *job) {
    // Your launch here.
}
