// Exercise: take STEPS steps, with each thread walking up 8 cells of one column.
//
//   ladder heat --kernel mine              checks it, and on a GPU ranks it
//   ladder heat --kernel mine --sanitize   finds the line of a bad access
//   ladder grade heat
//
// Hints
// 1. Start from job->grids[0], and end there. job->grids[1] is the other buffer.
// 2. temperature() gives 0 outside the plate, relaxed() is the formula, and cell_at() the index.
// 3. As a thread moves up, the cell above becomes its own, and its own the one below. Keep all
//    three.
// 4. A cell with plate.is_fixed keeps its temperature, but must still be written.

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(const float *before, float *after, Plate plate) {
    // Your kernel here.
}

static void launch_mine(Job *job) {
    // Your launch here.
}
