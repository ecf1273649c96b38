// Exercise: draw the ripple with two neighbouring pixels to each thread.
//
//   ladder ripple --kernel mine              checks it, and on a GPU ranks it
//   ladder ripple --kernel mine --sanitize   finds the line of a bad access
//
// Hints
// 1. Pass job->pixels, job->width, job->height and job->phase to the kernel.
// 2. grey_pixel(dx, dy, phase), in kernels.cuh, returns a pixel's four bytes as an unsigned. dx and
//    dy count from (width / 2, height / 2).
// 3. Pixel (x, y) is element y * width + x of (unsigned *)pixels. Work that out in size_t.
// 4. When the width is odd, the last thread of a row has only one pixel.

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(unsigned char *pixels, int width, int height, float phase) {
    // Your kernel here.
}

static void launch_mine(Job *job) {
    // Your launch here.
}
