// Exercise: scan each part by doubling, with only one barrier in each turn.
//
//   ladder scan --kernel mine              checks it, and on a GPU ranks it
//   ladder scan --kernel mine --sanitize   finds the line of a bad access
//   ladder grade scan
//
// Hints
// 1. Write a kernel like scan_parts. scan_in_parts(mine, job->in, job->out, job->n, job->scratch)
//    does the rest.
// 2. The second barrier is there because one array is both read and written. So use two.
// 3. Each turn reads one of them and writes all of the other. Then they swap.
// 4. The block's last thread also stores its sum in totals[blockIdx.x].

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(const unsigned *in, unsigned *out, size_t n, unsigned *totals) {
    // Your kernel here.
}

static void launch_mine(Job *job) {
    // Your launch here.
}
