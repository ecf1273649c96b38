// Fill in: forward, y = normed * gain + bias. The loss moves by dy for each 1 that y moves. How
// much does it move for each 1 that the gain moves?

__global__ void mine(Tensors t) {
    const int row = blockIdx.x;
    for (int column = threadIdx.x; column < t.columns; column += blockDim.x) {
        const float dy = t.dy[(size_t)row * t.columns + column], normed = normed_at(t, row, column);
        atomicAdd(&t.d_gain[column], FILL_IN);
        atomicAdd(&t.d_bias[column], dy);
    }
}

static void launch_mine(Job *job) {
    find_input_gradients(job->tensors);
    mine<<<job->tensors.rows, 128>>>(job->tensors);
}
