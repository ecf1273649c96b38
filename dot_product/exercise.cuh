// Exercise: leave each block's sum in sums->of_block[blockIdx.x], using shared memory and one
// barrier. Launch at most MAX_BLOCKS blocks of THREADS threads.
//
//   ladder dot_product --kernel mine              checks it, and on a GPU ranks it
//   ladder dot_product --kernel mine --sanitize   finds the line of a bad access
//
// Hints
// 1. Pass job->a, job->b, job->n and job->sums to the kernel.
// 2. sum_of_own_products, in kernels.cuh, gives each thread its share.
// 3. Put the shares in a __shared__ array. Then let the first warp add THREADS / WARP of them to
//    each lane, and finish with warp_sum.
// 4. Set job->blocks, so that the CPU knows how many sums to add.

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(const float *a, const float *b, size_t n, Sums *sums) {
    // Your kernel here.
}

static void launch_mine(Job *job) {
    // Your launch here.
}
