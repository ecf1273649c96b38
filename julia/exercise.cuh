// Exercise: draw the Julia set with blocks of 8x32 threads, in which each warp covers 8x4 pixels.
//
//   ladder julia --kernel mine              checks it, and on a GPU ranks it
//   ladder julia --kernel mine --sanitize   finds the line of a bad access
//
// Hints
// 1. Pass job->pixels, job->view and pixel_size(job->view) to the kernel.
// 2. start_of, stays_small and paint, in kernels.cuh, do the arithmetic. Use them: another order of
//    operations gives other pixels.
// 3. A dim3 holds the size of a grid or a block. Round the grid up in x and in y, and guard both.
// 4. Then try 32x8. Which shape keeps the pixels of a warp more alike?

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(unsigned char *pixels, View view, float size) {
    // Your kernel here.
}

static void launch_mine(Job *job) {
    // Your launch here.
}
