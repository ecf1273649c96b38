// Exercise: the model's last two operations in one kernel: the layer norm, and the logits.
//
// x has tokens.columns floats. Its norm is (x[i] - mean) / sqrt(variance + epsilon), times
// norm.gain[i], plus norm.bias[i]. Each of the tokens.rows logits is one row of `tokens` times
// that.
//   tokens.at(row, i)    one weight, as a float
//   sum_of_warp(value)   the sum of a warp's values, in every lane. All 32 must call it
//
//   ladder learn gpt2           checks it at every save
//   ladder hint gpt2            gives one more hint
//   ladder gpt2 --kernel mine   runs it, and on a GPU ranks it

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(Matrix tokens, Norm norm, float epsilon, const float *x, float *logits) {
    // Your kernel here.
}

// Call run_layers(job, job->position, job->position), which leaves job->x. Then launch mine with
// job->model.tokens, job->model.last_norm, job->model.shape.epsilon, job->x and job->logits.
static void launch_mine(Job *job) {
    // Your launch here.
}
