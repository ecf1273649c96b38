// Fill in: a word holds 8 codes of 4 bits, with the first in its lowest bits. Which is weight i's?

__global__ void mine(const bf16 *a, Weights b, bf16 *c, Sizes s) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y;
    if (x >= s.n) return;
    float sum = 0;
    for (int i = 0; i < s.k; i++) {
        const unsigned word = b.words[x * s.words_in_a_row() + i / 8];
        const int code = FILL_IN;
        const float scale = b.scales[x * s.groups() + i / GROUP];
        const float weight = __float2bfloat16((code - 8) * scale);
        sum += (float)a[y * s.padded_k() + i] * weight;
    }
    c[(size_t)y * s.n + x] = __float2bfloat16(sum);
}

static void launch_mine(Job *job) {
    const Sizes s = job->sizes;
    mine<<<dim3(blocks_for(s.n, 32), s.m), 32>>>(job->a, job->b, job->c, s);
}
