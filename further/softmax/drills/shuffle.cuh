// Find the bug: a warp gives its row a mean of 0 and a variance of 1. That is a layer
// normalisation, which has the same shape as a softmax. But only lane 0 knows the right mean.

__device__ float total(float value) {
    for (int gap = WARP / 2; gap > 0; gap /= 2)
        value += __shfl_down_sync(0xFFFFFFFF, value, gap);
    return value;
}

__global__ void mine(Job job) {
    const Row row = row_of_warp(job); // it has in, out and columns
    const int lane = threadIdx.x % WARP;
    float sum = 0, squares = 0;
    for (int i = lane; i < row.columns; i += WARP)
        sum += row.in[i];
    const float mean = total(sum) / job.columns;
    for (int i = lane; i < row.columns; i += WARP)
        squares += (row.in[i] - mean) * (row.in[i] - mean);
    const float scale = rsqrtf(total(squares) / job.columns + 1e-5f);
    for (int i = lane; i < row.columns; i += WARP)
        row.out[i] = (row.in[i] - mean) * scale;
}

static void launch_mine(Job *job) {
    mine<<<blocks_for(job->rows, WARPS), THREADS>>>(*job);
}
