// Exercise: set c[i] = add(a[i], b[i]) for every i below n, with two elements to each thread.
//
//   ladder vector_add --kernel mine              checks it, and on a GPU ranks it
//   ladder vector_add --kernel mine --sanitize   finds the line of a bad access
//
// Hints
// 1. job->a, job->b and job->c are on the device already, and job->n is their length.
// 2. Let a block of 256 threads cover 512 elements. blocks_for(job->n, 512) rounds the grid up.
// 3. Thread t takes the block's elements t and t + 256, so that a warp's loads lie side by side.
// 4. n can be odd, so each of the two needs its own guard.

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(const int *a, const int *b, int *c, size_t n) {
    // Your kernel here.
}

static void launch_mine(Job *job) {
    // Your launch here.
}
