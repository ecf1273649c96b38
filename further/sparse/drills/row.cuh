// Fill in: a thread adds up one row. Row r has the entries from starts[r] up to starts[r + 1], and
// entry i has a column and a value.

__global__ void mine(unsigned rows, const unsigned *starts, const unsigned *columns,
                     const float *values, const float *x, float *y) {
    const unsigned row = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= rows) return;
    float sum = 0;
    for (unsigned i = starts[row]; i < starts[row + 1]; i++)
        sum += values[i] * x[FILL_IN];
    y[row] = sum;
}

static void launch_mine(Job *job) {
    const Matrix a = job->a;
    mine<<<blocks_for(a.rows, 256), 256>>>(a.rows, a.starts, a.columns, a.values, job->x, job->y);
}
