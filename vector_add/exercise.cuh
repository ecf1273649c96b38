// Exercise: set c[i] = add(a[i], b[i]) for every i below n, with two elements to each thread.
//
// a, b and c are on the device already, and each has n elements.
// blocks_for(count, each) is how many blocks cover `count` elements, if each takes `each`.
//
//   ladder learn vector_add           checks it at every save
//   ladder hint vector_add            gives one more hint
//   ladder vector_add --kernel mine   runs it, and on a GPU ranks it

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(const int *a, const int *b, int *c, size_t n) {
    // Your kernel here.
}

// Launch mine with job->a, job->b, job->c and job->n.
static void launch_mine(Job *job) {
    // Your launch here.
}
