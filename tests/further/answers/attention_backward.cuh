__device__ float dot_in_warp(const bf16 *a, const bf16 *b, int width) {
    float sum = 0;
    for (int i = threadIdx.x; i < width; i += 32)
        sum += (float)a[i] * (float)b[i];
    for (int gap = 16; gap > 0; gap /= 2)
        sum += __shfl_xor_sync(~0u, sum, gap);
    return sum;
}

__global__ void mine(Tensors t, Sizes s) {
    const int head = blockIdx.x / s.length, query = blockIdx.x % s.length;
    const size_t own = start_of_row(s, head, query);
    const float delta = dot_in_warp(&t.d_out[own], &t.forward.out[own], s.width);
    float dq[4] = {};
    for (int key = 0; key < keys_seen_by(query, s); key++) {
        const size_t other = start_of_row(s, head, key);
        const float score =
            dot_in_warp(&t.forward.q[own], &t.forward.k[other], s.width) * rsqrtf(s.width);
        const float d_weight = dot_in_warp(&t.d_out[own], &t.forward.v[other], s.width);
        float d_score = expf(score - t.forward.log_totals[blockIdx.x]) * (d_weight - delta);
        d_score *= rsqrtf(s.width);
        for (int i = threadIdx.x; i < s.width; i += 32)
            dq[i / 32] += d_score * (float)t.forward.k[other + i];
    }
    for (int i = threadIdx.x; i < s.width; i += 32)
        t.dq[own + i] = __float2bfloat16(dq[i / 32]);
}

static void launch_mine(Job *job) {
    mine<<<job->sizes.heads * job->sizes.length, 32>>>(job->tensors, job->sizes);
    find_summaries(job);
    find_key_gradients(job);
}
