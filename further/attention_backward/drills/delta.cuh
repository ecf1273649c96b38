// Find the bug: with only one key, its weight is 1 whatever the query is, so dq must be 0. This
// kernel does not give 0.

__global__ void mine(Tensors t, Sizes s) {
    const int query = blockIdx.x * blockDim.x + threadIdx.x, head = blockIdx.y;
    if (query >= s.length) return;
    const size_t own = start_of_row(s, head, query);
    const float log_total = t.forward.log_totals[head * s.length + query];
    float dq[128] = {};
    for (int key = 0; key < keys_seen_by(query, s); key++) {
        const size_t other = start_of_row(s, head, key);
        const float score = dot(&t.forward.q[own], &t.forward.k[other], s.width) * rsqrtf(s.width);
        const float weight = expf(score - log_total);
        const float d_weight = dot(&t.d_out[own], &t.forward.v[other], s.width);
        const float d_score = weight * d_weight * rsqrtf(s.width);
        for (int i = 0; i < s.width; i++)
            dq[i] += d_score * (float)t.forward.k[other + i];
    }
    for (int i = 0; i < s.width; i++)
        t.dq[own + i] = __float2bfloat16(dq[i]);
}

static void launch_mine(Job *job) {
    const Sizes s = job->sizes;
    mine<<<dim3(blocks_for(s.length, 32), s.heads), 32>>>(job->tensors, s);
    find_summaries(job);
    find_key_gradients(job);
}
