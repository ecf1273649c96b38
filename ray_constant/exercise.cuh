// Exercise: trace the scene from shared memory, a batch of 256 spheres at a time.
//
//   ladder ray_constant --kernel mine              checks it, and on a GPU ranks it
//   ladder ray_constant --kernel mine --sanitize   finds the line of a bad access
//
// Hints
// 1. Pass job->pixels and job->scene to the kernel, in blocks of 16x16.
// 2. Start from a copy of trace, in kernels.cuh. Keep origin_of and height_squared, so that the
//    same sphere wins.
// 3. For each batch, every thread copies one sphere into a __shared__ array, if there is one left.
// 4. It takes two barriers: before the batch is read, and before it is overwritten. A thread
//    outside the picture must still copy, and still reach both.

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(unsigned char *pixels, Scene scene) {
    // Your kernel here.
}

static void launch_mine(Job *job) {
    // Your launch here.
}
