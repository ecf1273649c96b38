// Find the bug: the sums are right, but d_gain and d_bias already hold the gradients of an earlier
// batch, and must end with the total of both.

__global__ void mine(Tensors t) {
    const int column = blockIdx.x * blockDim.x + threadIdx.x;
    if (column >= t.columns) return;
    float d_gain = 0, d_bias = 0;
    for (int row = 0; row < t.rows; row++) {
        const float dy = t.dy[(size_t)row * t.columns + column];
        d_gain += dy * normed_at(t, row, column);
        d_bias += dy;
    }
    t.d_gain[column] = d_gain;
    t.d_bias[column] = d_bias;
}

static void launch_mine(Job *job) {
    find_input_gradients(job->tensors);
    mine<<<blocks_for(job->tensors.columns, 128), 128>>>(job->tensors);
}
