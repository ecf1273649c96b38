// Exercise: transpose the matrix through tiles of 16 x 16, with one thread for each element.
//
//   ladder transpose --kernel mine              checks it, and on a GPU ranks it
//   ladder transpose --kernel mine --sanitize   finds the line of a bad access
//   ladder grade transpose
//
// Hints
// 1. job->in has job->height rows of job->width floats. job->out is the other way round.
// 2. Load a tile by rows, wait, and store it by rows of the output.
// 3. The guard for the store is not the guard for the load.
// 4. --profile shows bank conflicts. Is one spare column enough, with half a warp in each row?

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(const float *in, float *out, size_t width, size_t height) {
    // Your kernel here.
}

static void launch_mine(Job *job) {
    // Your launch here.
}
