__global__ void mine(Job job) {
    const Row row = row_of_warp(job);
    const int lane = threadIdx.x % WARP;
    float sum = 0, squares = 0;
    for (int i = lane; i < row.columns; i += WARP)
        sum += row.in[i];
    const float mean = sum_in_warp(sum) / (float)job.columns;
    for (int i = lane; i < row.columns; i += WARP)
        squares += (row.in[i] - mean) * (row.in[i] - mean);
    squares = sum_in_warp(squares);
    const float scale = rsqrtf(squares / (float)job.columns + 1e-5f);
    for (int i = lane; i < row.columns; i += WARP)
        row.out[i] = (row.in[i] - mean) * scale;
}

static void launch_mine(Job *job) {
    mine<<<blocks_for(job->rows, WARPS), THREADS>>>(*job);
}
