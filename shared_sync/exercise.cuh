// Exercise: draw the same picture with blocks of 32x16 threads, each of which holds two tiles in
// shared memory.
//
// A pixel shows the value of the opposite cell of its own 16x16 tile.
//   v(x, y)                                     the value of a cell, inside the picture or not
//   paint(pixels, width, height, x, y, value)   stores a pixel, if it is inside
//
//   ladder learn shared_sync           checks it at every save
//   ladder hint shared_sync            gives one more hint
//   ladder shared_sync --kernel mine   runs it, and on a GPU ranks it

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(unsigned char *pixels, int width, int height) {
    // Your kernel here.
}

// Launch mine with job->pixels, job->width and job->height.
static void launch_mine(Job *job) {
    // Your launch here.
}
