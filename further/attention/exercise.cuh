// Exercise: attention in one kernel, with a warp for each query and no matrix of scores.
//
// q, k, v and out each hold `length` rows of `width` for every head. So a token's row starts at
// (head * length + token) * width. The width is 64 or 128. If `causal`, a query sees the keys up to
// and with its own, and otherwise all of them. A score is q . k / sqrt(width).
//
// The values are bfloat16s, and bf16 is that type's short name. Work in floats: __bfloat162float
// reads one, and __float2bfloat16 makes one.
//
//   ladder learn attention           checks it at every save
//   ladder hint attention            gives one more hint
//   ladder attention --kernel mine   runs it, and on a GPU ranks it

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(const bf16 *q, const bf16 *k, const bf16 *v, bf16 *out, int length, int width,
                     bool causal) {
    // Your kernel here.
}

// job->tensors has q, k, v and out. job->sizes has heads, length, width and causal.
static void launch_mine(Job *job) {
    // Your launch here.
}
