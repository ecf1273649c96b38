// Exercise: transpose the matrix through shared tiles of 16 x 16, with one thread for each element.
//
// `in` has `height` rows of `width` floats, and `out` has `width` rows of `height`.
// When it passes, add --profile. Does shared memory take more wavefronts than the ideal?
//
//   ladder learn transpose           checks it at every save
//   ladder hint transpose            gives one more hint
//   ladder transpose --kernel mine   runs it, and on a GPU ranks it

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(const float *in, float *out, size_t width, size_t height) {
    // Your kernel here.
}

// Launch mine with job->in, job->out, job->width and job->height.
static void launch_mine(Job *job) {
    // Your launch here.
}
