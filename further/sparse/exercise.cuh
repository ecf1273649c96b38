// Exercise: work out y = A x with a whole block for each row, as suits very long rows.
//
// The matrix has a.rows rows. Row r has the entries from a.starts[r] up to a.starts[r + 1], and
// there may be none. Entry i is a.values[i], in column a.columns[i].
//
//   ladder learn sparse           checks it at every save
//   ladder hint sparse            gives one more hint
//   ladder sparse --kernel mine   runs it, and on a GPU ranks it

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(Matrix a, const float *x, float *y) {
    // Your kernel here.
}

// Launch mine with job->a, job->x and job->y.
static void launch_mine(Job *job) {
    // Your launch here.
}
