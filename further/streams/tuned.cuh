// The end of streams' ladder. Advanced, and safe to skip.
#pragma once

#include "kernels.cuh"

// ---- tuned
// To upload, the GPU must ask the host for the bytes, and those requests go the same way as a
// download. A copy at full speed can crowd them out. But c has only half as many bytes as a and b,
// so it need not hurry: here a kernel writes it straight into pinned memory, at an even pace.

enum { PACED_BLOCKS = 8, PACED_THREADS = 512 };

// Spreads its stores over this many cycles.
static __global__ void add_paced(const unsigned *a, const unsigned *b, unsigned *host_c, size_t n,
                                 float cycles) {
    __shared__ long long start;
    if (threadIdx.x == 0) start = clock64();
    __syncthreads();

    const size_t thread = (size_t)blockIdx.x * blockDim.x + threadIdx.x, fours = n / 4;
    for (size_t i = thread; i < fours; i += (size_t)gridDim.x * blockDim.x) {
        const uint4 x = ((const uint4 *)a)[i], y = ((const uint4 *)b)[i];
        // A warp's lanes are due together, so that their stores still merge.
        const long long due = (long long)(cycles * (float)(i - i % warpSize) / (float)fours);
        while (clock64() - start < due) {
        }
        ((uint4 *)host_c)[i] = make_uint4(x.x + y.x, x.y + y.y, x.z + y.z, x.w + y.w);
    }
    if (thread < n % 4) host_c[n - 1 - thread] = a[n - 1 - thread] + b[n - 1 - thread];
}

// A sixth of what is left. Large pieces need few copies, but the last must be small, because no
// upload hides its way back.
static size_t next_piece(size_t left) {
    const size_t aligned_sixth = left / 6 / 1024 * 1024, least = 1 << 19;
    return min(left, max(aligned_sixth, least));
}

// One stream only uploads. The other returns each piece in the time that the next takes to go up.
static void run_paced(const Transfer *job) {
    for (size_t first = 0; first < job->n;) {
        const size_t count = next_piece(job->n - first);
        upload(job, job->pinned, first, count, job->streams[0]);
        HANDLE_ERROR(cudaEventRecord(job->uploaded, job->streams[0]));
        HANDLE_ERROR(cudaStreamWaitEvent(job->streams[1], job->uploaded));
        const double cycles = job->upload_cycles * (double)next_piece(job->n - first - count);
        add_paced<<<PACED_BLOCKS, PACED_THREADS, 0, job->streams[1]>>>(
            (unsigned *)job->device.a + first, (unsigned *)job->device.b + first,
            (unsigned *)job->pinned.c + first, count, (float)cycles);
        HANDLE_ERROR(cudaGetLastError());
        first += count;
    }
    HANDLE_ERROR(cudaDeviceSynchronize());
}
