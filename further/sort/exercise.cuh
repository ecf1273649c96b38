// Exercise: a merge sort, in which each key finds its own place.
//
// `from` has n keys, in sorted runs of `run`. One launch merges them in pairs, into `to`.
// job->in has the job->n keys, and the sorted ones must end in job->out. job->spare is as large.
//
//   ladder learn sort           checks it at every save
//   ladder hint sort            gives one more hint
//   ladder sort --kernel mine   runs it, and on a GPU ranks it

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(const unsigned *from, unsigned *to, size_t n, size_t run) {
    // Your kernel here.
}

// Launch mine for runs of 1, 2, 4 and so on, with a thread for each key.
static void launch_mine(Job *job) {
    // Your launch here.
}
