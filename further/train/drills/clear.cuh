// Find the bug: the kernel is right, and so are the losses. The gradients are not.

__global__ void mine(Logits<float> logits) {
    const int token = blockIdx.x * blockDim.x + threadIdx.x;
    if (token >= logits.rows) return;
    float *row = &logits.values[(size_t)token * logits.pitch], total = 0;
    const int target = logits.targets[token];
    for (int i = 0; i < logits.vocabulary; i++)
        total += expf(row[i]);
    logits.losses[token] = logf(total) - row[target];
    for (int i = 0; i < logits.pitch; i++) {
        const float probability = i < logits.vocabulary ? expf(row[i]) / total : 0;
        const float gradient = probability - (i == target);
        row[i] = gradient / logits.rows;
    }
}

static void launch_mine(Job *job) {
    const Model<float> &model = job->floats;
    forward_pass(model);
    mine<<<blocks_for(model.logits.rows, 32), 32>>>(model.logits);
    backward_pass(model);
    update(model.parameters, job->optimiser);
}
