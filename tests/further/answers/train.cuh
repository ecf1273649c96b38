__global__ void mine(Logits<float> logits) {
    float *row = logits.row(), largest = -INFINITY, total = 0;
    const int target = logits.targets[blockIdx.x];
    for (int i = threadIdx.x; i < logits.vocabulary; i += 32)
        largest = fmaxf(largest, row[i]);
    for (int gap = 16; gap > 0; gap /= 2)
        largest = fmaxf(largest, __shfl_xor_sync(~0u, largest, gap));
    for (int i = threadIdx.x; i < logits.vocabulary; i += 32)
        total += expf(row[i] - largest);
    const float log_total = largest + logf(sum_in_warp(total));
    for (int i = threadIdx.x; i < logits.pitch; i += 32) {
        if (i == target) logits.losses[blockIdx.x] = log_total - row[i];
        const float probability = i < logits.vocabulary ? expf(row[i] - log_total) : 0;
        row[i] = (probability - (i == target)) / logits.rows;
    }
}

static void launch_mine(Job *job) {
    const Model<float> &model = job->floats;
    clear_gradients(model.parameters);
    forward_pass(model);
    mine<<<model.logits.rows, 32>>>(model.logits);
    backward_pass(model);
    update(model.parameters, job->optimiser);
}
