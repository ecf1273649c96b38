__global__ void mine(Tensors t, Sizes s) {
    const int head = blockIdx.x / s.length, query = blockIdx.x % s.length;
    const size_t own = start_of_row(s, head, query) + threadIdx.x;
    float largest = -INFINITY, total = 0, mix[4] = {};
    for (int key = 0; key < keys_seen_by(query, s); key++) {
        const size_t other = start_of_row(s, head, key) + threadIdx.x;
        float score = 0;
        for (int i = 0; i < s.width; i += 32)
            score += __bfloat162float(t.q[own + i]) * __bfloat162float(t.k[other + i]);
        for (int gap = 16; gap > 0; gap /= 2)
            score += __shfl_xor_sync(~0u, score, gap);
        score *= rsqrtf(s.width);

        const float most = fmaxf(largest, score);
        const float shrink = expf(largest - most), weight = expf(score - most);
        largest = most;
        total *= shrink;
        total += weight;
        for (int i = 0; i < s.width; i += 32)
            mix[i / 32] = mix[i / 32] * shrink + weight * __bfloat162float(t.v[other + i]);
    }
    for (int i = 0; i < s.width; i += 32)
        t.out[own + i] = __float2bfloat16(mix[i / 32] / total);
}

static void launch_mine(Job *job) {
    mine<<<job->sizes.heads * job->sizes.length, 32>>>(job->tensors, job->sizes);
}
