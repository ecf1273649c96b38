// Exercise: leave each block's sum in sums->of_block[blockIdx.x], using shared memory and just one
// barrier.
//
// Launch at most MAX_BLOCKS blocks of THREADS threads, which is 256. WARP is 32.
//   sum_of_own_products(a, b, n)   this thread's share of the products, by a grid-stride loop
//   warp_sum(value)                the sum of a warp's values, in its lane 0. All 32 must call it
//
//   ladder learn dot_product           checks it at every save
//   ladder hint dot_product            gives one more hint
//   ladder dot_product --kernel mine   runs it, and on a GPU ranks it

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(const float *a, const float *b, size_t n, Sums *sums) {
    // Your kernel here.
}

// Launch mine with job->a, job->b, job->n and job->sums. Set job->blocks to the number of blocks,
// so that the CPU knows how many sums to add.
static void launch_mine(Job *job) {
    // Your launch here.
}
