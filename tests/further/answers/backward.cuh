__global__ void mine(Tensors t) {
    const int column = blockIdx.x;
    float d_gain = 0, d_bias = 0;
    for (int row = threadIdx.x; row < t.rows; row += 32) {
        const float dy = t.dy[(size_t)row * t.columns + column];
        d_gain += dy * normed_at(t, row, column);
        d_bias += dy;
    }
    d_gain = sum_in_warp(d_gain);
    d_bias = sum_in_warp(d_bias);
    if (threadIdx.x > 0) return;
    t.d_gain[column] += d_gain;
    t.d_bias[column] += d_bias;
}

static void launch_mine(Job *job) {
    find_input_gradients(job->tensors);
    mine<<<job->tensors.columns, 32>>>(job->tensors);
}
