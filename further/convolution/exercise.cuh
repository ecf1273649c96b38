// Exercise: give each thread two outputs, one above the other.
//
//   ladder convolution --kernel mine              checks it, and on a GPU ranks it
//   ladder convolution --kernel mine --sanitize   finds the line of a bad access
//   ladder grade convolution
//
// Hints
// 1. Start from convolve_shared, with blocks of TILE_WIDTH x TILE_HEIGHT / 2 threads. The tile
// stays
//    the same size, so each thread loads more of it.
// 2. Thread y computes rows 2y and 2y + 1. Their windows share all but one row of the tile.
// 3. Walk down side + 1 rows. Load each pixel once, and add it to both sums, with two different
// rows
//    of constant_filter. The first sum skips the last row, and the second skips the first.
// 4. Either output may be past the picture's edge.

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(Picture in, float *out, int radius) {
    // Your kernel here.
}

static void launch_mine(Job *job) {
    // Your launch here.
}
