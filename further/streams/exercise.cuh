// Exercise: add job->pinned.a and .b into job->pinned.c, in pieces, with one stream for each
// direction. Join the two with an event.
//
// An Arrays has three int pointers: a, b and c. job->pinned's are on the host, and job->device's on
// the device. Each has job->n elements. There are job->streams[0] and [1], and the event
// job->uploaded. Add as unsigned numbers, since the sums may overflow.
//   upload(job, job->pinned, first, count, stream)   queues the copies of a piece of a and b
//
//   ladder learn streams           checks it at every save
//   ladder hint streams            gives one more hint
//   ladder streams --kernel mine   runs it, and on a GPU ranks it

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(Arrays arrays, size_t first, size_t end) {
    // Your kernel here.
}

// For each piece, launch mine with job->device, and where the piece starts and ends.
static void launch_mine(Job *job) {
    // Your launch here.
}
