// Exercise: set out[i] = |x[i] - ref| for every i below n, with 64 blocks of 256 threads, whatever
// n is.
//
//   ladder dist_array --kernel mine              checks it, and on a GPU ranks it
//   ladder dist_array --kernel mine --sanitize   finds the line of a bad access
//
// Hints
// 1. Pass job->x, job->out, job->n and job->ref to the kernel. The host_ pointers are not for it.
// 2. A thread starts at its global index, and steps by the number of threads in the grid.
// 3. fabsf works in a kernel, as most of <math.h> does.

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(const float *x, float *out, size_t n, float ref) {
    // Your kernel here.
}

static void launch_mine(Job *job) {
    // Your launch here.
}
