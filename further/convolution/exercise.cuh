// Exercise: give each thread two outputs, one above the other.
//
// Start from a copy of load_with_halo and convolve_tile, in kernels.cuh. A Picture has pixels,
// width and height. constant_filter has 2 * radius + 1 rows of as many weights.
//   Tile                  room for TILE_HEIGHT x TILE_WIDTH pixels, and the widest halo
//   pixel_at(in, x, y)    a pixel, or 0 outside the picture
//   is_inside(in, x, y)   whether there is such a pixel
//   tiles_of(in)          the grid, with a block for each tile
//
//   ladder learn convolution           checks it at every save
//   ladder hint convolution            gives one more hint
//   ladder convolution --kernel mine   runs it, and on a GPU ranks it

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(Picture in, float *out, int radius) {
    // Your kernel here.
}

// Launch mine with job->in, job->out and job->radius.
static void launch_mine(Job *job) {
    // Your launch here.
}
