// Fill in: a token's logit is its row of the matrix times x. A warp works out each one. Which row
// has this thread?

__global__ void mine(Matrix tokens, const float *x, float *logits) {
    const int thread = blockIdx.x * blockDim.x + threadIdx.x;
    const int row = FILL_IN, lane = thread % 32;
    if (row >= tokens.rows) return;
    float sum = 0;
    for (int i = lane; i < tokens.columns; i += 32)
        sum += tokens.at(row, i) * x[i];
    sum = sum_of_warp(sum);
    if (lane == 0) logits[row] = sum;
}

static void launch_mine(Job *job) {
    const Model &model = job->model;
    run_layers(job, job->position, job->position);
    run_norm(job, model.last_norm);
    mine<<<blocks_for(model.tokens.rows, 4), 128>>>(model.tokens, job->normed, job->logits);
}
