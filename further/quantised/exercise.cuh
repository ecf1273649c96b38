// Exercise: C = A B', with a warp for each element of C, whose lanes read neighbouring words of B.
//
// A row of A has s.padded_k() values, and a row of B has s.words_in_a_row() words and s.groups()
// scales. Past k, both hold zeros. kernels.cuh starts with a drawing of a word. A weight is
// (code - 8) * scale, rounded to a bfloat16: weight_of(word, i, scale) does that.
//
//   ladder learn quantised           checks it at every save
//   ladder hint quantised            gives one more hint
//   ladder quantised --kernel mine   runs it, and on a GPU ranks it

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(const bf16 *a, Weights b, bf16 *c, Sizes s) {
    // Your kernel here.
}

// job has a, b, c and sizes. C has s.m rows of s.n.
static void launch_mine(Job *job) {
    // Your launch here.
}
