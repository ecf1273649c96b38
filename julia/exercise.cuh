// Exercise: draw the Julia set with blocks of 8x32 threads, in which each warp covers 8x4 pixels.
//
// The picture has view.width x view.height pixels. These do the arithmetic, and you must use them,
// since another order of operations gives other pixels:
//   start_of(view, size, x, y)          the complex number of a pixel
//   stays_small(z, view)                whether that number stays small
//   paint(pixels, view, x, y, stays)    makes the pixel red or black. It has no guard
//
//   ladder learn julia           checks it at every save
//   ladder hint julia            gives one more hint
//   ladder julia --kernel mine   runs it, and on a GPU ranks it

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(unsigned char *pixels, View view, float size) {
    // Your kernel here.
}

// Launch mine with job->pixels, job->view and pixel_size(job->view).
static void launch_mine(Job *job) {
    // Your launch here.
}
