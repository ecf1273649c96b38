// Exercise: draw the ripple with two neighbouring pixels to each thread.
//
// Pixel (x, y) is element y * width + x of (unsigned *)pixels.
// grey_pixel(dx, dy, phase) gives its four bytes. dx and dy count from (width / 2, height / 2).
//
//   ladder learn ripple           checks it at every save
//   ladder hint ripple            gives one more hint
//   ladder ripple --kernel mine   runs it, and on a GPU ranks it

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(unsigned char *pixels, int width, int height, float phase) {
    // Your kernel here.
}

// Launch mine with job->pixels, job->width, job->height and job->phase.
static void launch_mine(Job *job) {
    // Your launch here.
}
