// Make it fast: in the last loop of this layer normalisation, each lane takes a stretch of the row
// to itself. Waste no part of a sector.

__global__ void mine(Job job) {
    const Row row = row_of_warp(job); // it has in, out and columns
    const int lane = threadIdx.x % WARP;
    float sum = 0, squares = 0;
    for (int i = lane; i < row.columns; i += WARP)
        sum += row.in[i];
    const float mean = sum_in_warp(sum) / job.columns;
    for (int i = lane; i < row.columns; i += WARP)
        squares += (row.in[i] - mean) * (row.in[i] - mean);
    const float scale = rsqrtf(sum_in_warp(squares) / job.columns + 1e-5f);
    const int each = (row.columns + WARP - 1) / WARP;
    for (int i = lane * each; i < min((lane + 1) * each, row.columns); i++)
        row.out[i] = (row.in[i] - mean) * scale;
}

static void launch_mine(Job *job) {
    mine<<<blocks_for(job->rows, WARPS), THREADS>>>(*job);
}
