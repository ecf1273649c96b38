__global__ void mine(Arrays arrays, size_t first, size_t end) {
    const size_t i = first + blockIdx.x * blockDim.x + threadIdx.x;
    if (i < end) arrays.c[i] = (int)((unsigned)arrays.a[i] + (unsigned)arrays.b[i]);
}

static void launch_mine(Job *job) {
    const size_t piece = (job->n + 7) / 8;
    for (size_t first = 0; first < job->n; first += piece) {
        const size_t count = min(piece, job->n - first);
        upload(job, job->pinned, first, count, job->streams[0]);
        HANDLE_ERROR(cudaEventRecord(job->uploaded, job->streams[0]));
        HANDLE_ERROR(cudaStreamWaitEvent(job->streams[1], job->uploaded));
        mine<<<blocks_for(count, 256), 256, 0, job->streams[1]>>>(job->device, first,
                                                                  first + count);
        HANDLE_ERROR(cudaMemcpyAsync(job->pinned.c + first, job->device.c + first,
                                     count * sizeof(int), cudaMemcpyDeviceToHost, job->streams[1]));
    }
    HANDLE_ERROR(cudaStreamSynchronize(job->streams[1]));
}
