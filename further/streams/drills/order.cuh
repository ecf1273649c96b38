// Find the bug: a piece's kernel may start before its upload has ended.

__global__ void mine(const int *a, const int *b, int *c, size_t count) {
    const size_t i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) c[i] = (int)((unsigned)a[i] + (unsigned)b[i]);
}

static void launch_mine(Job *job) {
    const Arrays device = job->device, host = job->pinned;
    const size_t piece = (job->n + 3) / 4;
    for (size_t first = 0; first < job->n; first += piece) {
        const size_t count = min(piece, job->n - first);
        cudaStream_t stream = job->streams[first / piece % 2];
        upload(job, host, first, count, stream);
        mine<<<blocks_for(count, 256), 256, 0, job->streams[0]>>>(
            device.a + first, device.b + first, device.c + first, count);
        HANDLE_ERROR(cudaMemcpyAsync(host.c + first, device.c + first, count * sizeof(int),
                                     cudaMemcpyDeviceToHost, stream));
    }
    HANDLE_ERROR(cudaDeviceSynchronize());
}
