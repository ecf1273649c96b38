// Exercise: dq, with a warp for each query and no matrix of scores. kernels.cuh starts with the
// formulas.
//
// t.forward has q, k, v, out and log_totals, and t has d_out and dq. A token's row starts at
// start_of_row(s, head, token), and its log_total is at head * s.length + token. A query sees
// keys_seen_by(query, s) keys. The width is 64 or 128.
//
//   ladder learn attention_backward           checks it at every save
//   ladder hint attention_backward            gives one more hint
//   ladder attention_backward --kernel mine   runs it, and on a GPU ranks it

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(Tensors t, Sizes s) {
    // Your kernel here.
}

// find_summaries(job) and then find_key_gradients(job) launch the lesson's kernels for dk and dv.
static void launch_mine(Job *job) {
    // Your launch here.
}
