// Exercise: multiply through shared tiles, with two sums in each thread.
//
// A has s.m rows of s.k, B has s.k rows of s.n, and C has s.m rows of s.n.
//   element(matrix, rows, columns, row, column)   one element, or 0 past an edge
//   store(c, s, row, column, sum)                 stores one of C, unless it is past an edge
//
//   ladder learn matmul           checks it at every save
//   ladder hint matmul            gives one more hint
//   ladder matmul --kernel mine   runs it, and on a GPU ranks it

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(const float *a, const float *b, float *c, Sizes s) {
    // Your kernel here.
}

// Launch mine with job->a, job->b, job->c and job->sizes.
static void launch_mine(Job *job) {
    // Your launch here.
}
