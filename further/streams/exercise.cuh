// Exercise: add job->pinned.a and .b into job->pinned.c, with one stream for each direction.
//
//   ladder streams --kernel mine              checks it, and on a GPU ranks it
//   ladder streams --kernel mine --sanitize   finds the line of a bad access
//   ladder grade streams
//
// Hints
// 1. Cut the job->n elements into pieces. Upload every piece in job->streams[0], with upload().
// 2. Add each piece and copy it back in job->streams[1]. job->device has room for all three arrays.
// 3. The second stream must wait for each upload: record job->uploaded, and use
//    cudaStreamWaitEvent.
// 4. Wait for the last copy before you return.

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(Arrays arrays, size_t first, size_t end) {
    // Your kernel here.
}

static void launch_mine(Job *job) {
    // Your launch here.
}
