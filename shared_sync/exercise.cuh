// Exercise: draw the same picture with blocks of 32x16 threads, each of which holds two tiles.
//
//   ladder shared_sync --kernel mine              checks it, and on a GPU ranks it
//   ladder shared_sync --kernel mine --sanitize   finds the line of a bad access
//
// Hints
// 1. Pass job->pixels, job->width and job->height to the kernel.
// 2. Each thread puts v(x, y) in its own cell of a __shared__ array, and then paints the value from
//    the opposite cell of its own 16x16 tile. v and paint are in kernels.cuh.
// 3. Within a tile, the opposite of index i is i ^ 15.
// 4. What must come between the writes and the reads? May a thread outside the picture skip it?

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(unsigned char *pixels, int width, int height) {
    // Your kernel here.
}

static void launch_mine(Job *job) {
    // Your launch here.
}
