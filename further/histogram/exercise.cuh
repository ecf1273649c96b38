// Exercise: count the bytes, with a set of bins in shared memory for each warp.
//
// `data` has n bytes, and `bins` has BINS counts, which is 256.
//   clear_bins(job)               sets them to 0. Call it before the launch
//   blocks_to_fill(job, 256, 4)   enough blocks of 256 threads for the data, up to 4 a
//   multiprocessor
//
//   ladder learn histogram           checks it at every save
//   ladder hint histogram            gives one more hint
//   ladder histogram --kernel mine   runs it, and on a GPU ranks it

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(const unsigned char *data, size_t n, unsigned *bins) {
    // Your kernel here.
}

// Launch mine with job->data, job->n and job->bins.
static void launch_mine(Job *job) {
    // Your launch here.
}
