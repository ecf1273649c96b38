// Exercise: write a layer normalisation from nothing. For each row, out = (in - mean) /
// sqrt(variance + 1e-5). Nothing is masked here.
//
// `in` and `out` have rows of `columns` floats. The variance is the mean of (in - mean) squared.
//   sum_in_warp(value)   the sum of a warp's values, in every lane. All 32 must call it
//   rsqrtf(x)            1 / sqrtf(x)
//
//   ladder learn softmax           checks it at every save
//   ladder hint softmax            gives one more hint
//   ladder softmax --kernel mine   runs it, and on a GPU ranks it

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(const float *in, float *out, int rows, int columns) {
    // Your kernel here.
}

// Launch mine with job->in, job->out, job->rows and job->columns.
static void launch_mine(Job *job) {
    // Your launch here.
}
