// Exercise: take STEPS steps, with each thread walking up 8 cells of one column.
//
// The plate has plate.width x plate.height cells. One with plate.is_fixed[its index] keeps its
// temperature, but must still be written.
//   cell_at(plate, x, y)                      a cell's index
//   is_inside(plate, x, y)                    whether there is such a cell
//   temperature(grid, plate, x, y)            its temperature, or 0 outside
//   relaxed(own, left, right, below, above)   its next one
//
//   ladder learn heat           checks it at every save
//   ladder hint heat            gives one more hint
//   ladder heat --kernel mine   runs it, and on a GPU ranks it

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(const float *before, float *after, Plate plate) {
    // Your kernel here.
}

// Launch mine STEPS times, with job->plate. Start from job->grids[0], and end there. job->grids[1]
// is the other buffer.
static void launch_mine(Job *job) {
    // Your launch here.
}
