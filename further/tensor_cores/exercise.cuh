// Exercise: work out C = A B' with mma.sync, from fragments that you gather by hand. It needs sm_80
// or later, or the emulator.
//
// A has s.m rows and B has s.n, each of s.k bfloat16s. C has s.m rows of s.n. bf16 is the type's
// short name. Let a block be one warp, which makes 16 x 16 of C in a Sums<16> that starts as {}.
//
// A Fragment is 16 rows of 16 values of k, in four squares of 8 x 8. Its pairs[i] holds two
// neighbours of square i: those in row lane / 4, from column lane % 4 * 2 on. The squares are:
//         of A   k 0-7  8-15        of B   k 0-7  8-15
//     rows 0-7    [0]   [2]     rows 0-7    [0]   [1]
//          8-15   [1]   [3]          8-15   [2]   [3]
//
//   element(matrix, rows, s, row, k)               one value as a float, or 0 past an edge
//   pair_of(first, second)                         packs two floats into a pair
//   multiply_add(sums, 0, from_a, from_b)          adds the product of two fragments
//   store_sums(sums, corner, s.n, rows, columns)   stores them where C has so many left
//
//   ladder learn tensor_cores           checks it at every save
//   ladder hint tensor_cores            gives one more hint
//   ladder tensor_cores --kernel mine   runs it, and on a GPU ranks it

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(const bf16 *a, const bf16 *b, bf16 *c, Sizes s) {
    // Your kernel here.
}

// Launch mine with job->a, job->b, job->c and job->sizes.
static void launch_mine(Job *job) {
    // Your launch here.
}
