// Exercise: a merge sort, in which each key finds its own place.
//
//   ladder sort --kernel mine              checks it, and on a GPU ranks it
//   ladder sort --kernel mine --sanitize   finds the line of a bad access
//   ladder grade sort
//
// Hints
// 1. Write a kernel that merges sorted runs of `run` keys in pairs, with a thread for each key.
//    Launch it for runs of 1, 2, 4 and so on, from one array to another: job->out and job->spare.
// 2. A key's place is its place in its own run, plus how many keys of the other run go before it.
//    Find that by binary search. The last run may be short, or have no partner.
// 3. Equal keys must not take the same place. Let those of the first run go first.
// 4. The last launch must write job->out. Even one key has to get there.

#pragma GCC diagnostic ignored "-Wunused-parameter" // until you use them

__global__ void mine(const unsigned *from, unsigned *to, size_t n, size_t run) {
    // Your kernel here.
}

static void launch_mine(Job *job) {
    // Your launch here.
}
