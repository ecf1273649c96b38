__global__ void mine(const bf16 *a, Weights b, bf16 *c, Sizes s) {
    const size_t x = blockIdx.x, y = blockIdx.y;
    float sum = 0;
    for (size_t word = threadIdx.x; word < s.words_in_a_row(); word += 32) {
        const unsigned codes = b.words[x * s.words_in_a_row() + word];
        const float scale = b.scales[x * s.groups() + word * 8 / GROUP];
        for (int i = 0; i < 8; i++)
            sum += (float)a[y * s.padded_k() + word * 8 + i] * weight_of(codes, i, scale);
    }
    for (int gap = 16; gap > 0; gap /= 2)
        sum += __shfl_xor_sync(~0u, sum, gap);
    if (threadIdx.x == 0) c[y * s.n + x] = __float2bfloat16(sum);
}

static void launch_mine(Job *job) {
    const Sizes s = job->sizes;
    mine<<<dim3(s.n, s.m), 32>>>(job->a, job->b, job->c, s);
}
