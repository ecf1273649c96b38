// Exercise: give each row a whole block, as suits very long rows.
//
//   ladder sparse --kernel mine              checks it, and on a GPU ranks it
//   ladder sparse --kernel mine --sanitize   finds the line of a bad access
//   ladder grade sparse
//
// Hints
// 1. Launch job->a.rows blocks of 64 threads.
// 2. Thread t adds up entries t, t + 64 and so on of its row, and puts the sum in shared memory.
// 3. Add those up as in dot_product, with a barrier before each round.
// 4. Thread 0 writes y. An empty row must get 0.

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(Matrix a, const float *x, float *y) {
    // Your kernel here.
}

static void launch_mine(Job *job) {
    // Your launch here.
}
