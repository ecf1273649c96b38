// Exercise: the model's last two operations in one kernel: the layer norm, and the logits.
//
//   ladder gpt2 --kernel mine              checks it, and on a GPU ranks it
//   ladder gpt2 --kernel mine --sanitize   finds the line of a bad access
//   ladder grade gpt2
//
// Hints
// 1. Start your launch with run_layers(job, job->position, job->position), which leaves job->x.
// 2. Let each block work out the norm of x for itself, into tokens.columns floats of shared memory.
// 3. layer_norm shows how one warp does that. The other warps wait for it at a barrier.
// 4. Then a warp takes a row, as in linear. There is no bias, and the last block has spare warps.

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(Matrix tokens, Norm norm, float epsilon, const float *x, float *logits) {
    // Your kernel here.
}

static void launch_mine(Job *job) {
    // Your launch here.
}
