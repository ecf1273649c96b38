// Exercise: scan each part by doubling, with only one barrier in each turn.
//
// A block has THREADS threads, which is 256, and as many elements. Each thread stores in out[i]
// the sum of its block's elements up to and with in[i], if i is below n. The block's last thread
// also stores its sum in totals[blockIdx.x].
//
//   ladder learn scan           checks it at every save
//   ladder hint scan            gives one more hint
//   ladder scan --kernel mine   runs it, and on a GPU ranks it

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(const unsigned *in, unsigned *out, size_t n, unsigned *totals) {
    // Your kernel here.
}

// scan_in_parts(mine, job->in, job->out, job->n, job->scratch) launches it, and joins the parts.
static void launch_mine(Job *job) {
    // Your launch here.
}
