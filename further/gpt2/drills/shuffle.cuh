// Find the bug: a warp works out each token's logit. Only lane 0 needs the sum, so only lane 0 asks
// for it.

__global__ void mine(Matrix tokens, const float *x, float *logits) {
    const int thread = blockIdx.x * blockDim.x + threadIdx.x;
    const int row = thread / 32, lane = thread % 32;
    if (row >= tokens.rows) return;
    float sum = 0;
    for (int i = lane; i < tokens.columns; i += 32)
        sum += tokens.at(row, i) * x[i];
    if (lane == 0) logits[row] = sum_of_warp(sum);
}

static void launch_mine(Job *job) {
    const Model &model = job->model;
    run_layers(job, job->position, job->position);
    run_norm(job, model.last_norm);
    mine<<<blocks_for(model.tokens.rows, 4), 128>>>(model.tokens, job->normed, job->logits);
}
