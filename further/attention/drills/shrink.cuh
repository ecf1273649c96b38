// Fill in: each weight is exp(score - the largest score so far). When a larger score comes, what
// must the earlier weights be multiplied by?

__global__ void mine(const bf16 *q, const bf16 *k, const bf16 *v, bf16 *out, int length, int width,
                     bool causal) {
    const int query = blockIdx.x * blockDim.x + threadIdx.x;
    if (query >= length) return;
    const size_t head = (size_t)blockIdx.y * length * width;
    float largest = -INFINITY, total = 0, mix[128] = {};
    for (int key = 0; key < (causal ? query + 1 : length); key++) {
        float score = 0;
        for (int i = 0; i < width; i++)
            score += (float)q[head + query * width + i] * (float)k[head + key * width + i];
        score *= rsqrtf(width);

        const float new_largest = fmaxf(largest, score);
        const float shrink = FILL_IN, weight = expf(score - new_largest);
        largest = new_largest;
        total = total * shrink + weight;
        for (int i = 0; i < width; i++)
            mix[i] = mix[i] * shrink + weight * (float)v[head + key * width + i];
    }
    for (int i = 0; i < width; i++)
        out[head + query * width + i] = __float2bfloat16(mix[i] / total);
}

static void launch_mine(Job *job) {
    const Tensors t = job->tensors;
    const Sizes s = job->sizes;
    const dim3 grid(blocks_for(s.length, 32), s.heads);
    mine<<<grid, 32>>>(t.q, t.k, t.v, t.out, s.length, s.width, s.causal);
}
