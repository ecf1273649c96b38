// Exercise: set out[i] = |x[i] - ref| for every i below n, with 64 blocks of 256 threads, whatever
// n is.
//
// x and out are on the device, and each has n elements. fabsf works in a kernel, as most of
// <math.h> does.
//
//   ladder learn dist_array           checks it at every save
//   ladder hint dist_array            gives one more hint
//   ladder dist_array --kernel mine   runs it, and on a GPU ranks it

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(const float *x, float *out, size_t n, float ref) {
    // Your kernel here.
}

// Launch mine with job->x, job->out, job->n and job->ref.
static void launch_mine(Job *job) {
    // Your launch here.
}
