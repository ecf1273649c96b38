__global__ void mine(const unsigned *from, unsigned *to, size_t n, size_t run) {
    const size_t i = (size_t)blockIdx.x * THREADS + threadIdx.x;
    if (i >= n) return;
    const bool is_second = i & run;
    const size_t other = min((i ^ run) & ~(run - 1), n);
    size_t low = other, high = min(other + run, n);
    while (low < high) {
        const size_t middle = (low + high) / 2;
        bool goes_before = from[middle] < from[i];
        goes_before |= is_second && from[middle] == from[i];
        if (goes_before)
            low = middle + 1;
        else
            high = middle;
    }
    to[(i & ~run) + low - other] = from[i];
}

static void launch_mine(Job *job) {
    const unsigned *from = job->in;
    unsigned *to = job->spare;
    for (size_t run = 1; run < job->n || from != job->out; run *= 2) {
        mine<<<blocks_for(job->n, THREADS), THREADS>>>(from, to, job->n, run);
        from = to;
        to = to == job->out ? job->spare : job->out;
    }
}
