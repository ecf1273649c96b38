// Exercise: the classifier, in one kernel with a warp for each token.
//
// Each of logits.rows tokens has a row of logits.pitch values, of which the first logits.vocabulary
// are real. Store the token's cross-entropy in logits.losses. Then replace each logit by the
// gradient of the batch's mean loss, and each value of the padding by 0. logits.targets has the
// right tokens.
//
//   ladder learn train           checks it at every save
//   ladder hint train            gives one more hint
//   ladder train --kernel mine   runs it, and on a GPU ranks it

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(Logits<float> logits) {
    // Your kernel here.
}

// A step is clear_gradients, forward_pass, your kernel, backward_pass and update: see take_step in
// model.cuh. The model is job->floats, and your kernel takes its `logits`.
static void launch_mine(Job *job) {
    // Your launch here.
}
