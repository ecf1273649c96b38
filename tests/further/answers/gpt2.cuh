__global__ void mine(Matrix tokens, Norm norm, float epsilon, const float *x, float *logits) {
    extern __shared__ float normed[];
    const int n = tokens.columns, lane = threadIdx.x % 32;
    if (threadIdx.x < 32) {
        float sum = 0, squares = 0;
        for (int i = lane; i < n; i += 32)
            sum += x[i];
        const float mean = sum_of_warp(sum) / n;
        for (int i = lane; i < n; i += 32)
            squares += (x[i] - mean) * (x[i] - mean);
        const float scale = rsqrtf(sum_of_warp(squares) / n + epsilon);
        for (int i = lane; i < n; i += 32)
            normed[i] = (x[i] - mean) * scale * norm.gain[i] + norm.bias[i];
    }
    __syncthreads();

    const int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
    if (row >= tokens.rows) return;
    float sum = 0;
    for (int i = lane; i < n; i += 32)
        sum += tokens.at(row, i) * normed[i];
    sum = sum_of_warp(sum);
    if (lane == 0) logits[row] = sum;
}

static void launch_mine(Job *job) {
    const Model &model = job->model;
    run_layers(job, job->position, job->position);
    mine<<<blocks_for(model.tokens.rows, 8), 256, model.tokens.columns * sizeof(float)>>>(
        model.tokens, model.last_norm, model.shape.epsilon, job->x, job->logits);
}
