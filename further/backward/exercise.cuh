// Exercise: the gradients of the gain and the bias, in one kernel with no atomics.
//
// t.x and t.dy have t.rows rows of t.columns. Add the sum of dy down each column to t.d_bias, and
// the sum of dy * normed_at(t, row, column) to t.d_gain. Both already hold other gradients. Give
// each column a warp, whose lanes share its rows.
//
//   ladder learn backward           checks it at every save
//   ladder hint backward            gives one more hint
//   ladder backward --kernel mine   runs it, and on a GPU ranks it

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(Tensors t) {
    // Your kernel here.
}

// find_input_gradients(job->tensors) launches the lesson's kernel for dx.
static void launch_mine(Job *job) {
    // Your launch here.
}
