// The bus carries both directions at once, so one piece of c can come down while the next pieces
// of a and b go up. These are the last two steps of whole_job.cuh. Advanced, and safe to skip.
#pragma once

#include "tuned.cuh"

struct HostArrays {
    int *a, *b, *c;
};
static HostArrays pageable, pinned;

static cudaStream_t streams[2];

static Job upload_piece(const Job *job, size_t first, size_t n, cudaStream_t stream) {
    const size_t bytes = n * sizeof(int);
    int *a = (int *)job->a + first, *b = (int *)job->b + first;
    HANDLE_ERROR(cudaMemcpyAsync(a, pinned.a + first, bytes, cudaMemcpyHostToDevice, stream));
    HANDLE_ERROR(cudaMemcpyAsync(b, pinned.b + first, bytes, cudaMemcpyHostToDevice, stream));
    return {a, b, job->c + first, n};
}

// ---- streams
// Work in one stream keeps its order, and work in two may overlap. So deal the pieces to two.

static void run_streams(Job *job) {
    const size_t most = 1 << 21;
    for (size_t first = 0; first < job->n; first += most) {
        cudaStream_t stream = streams[first / most % 2];
        const Job piece = upload_piece(job, first, min(job->n - first, most), stream);
        add_tuned<<<blocks_for(piece.n, TILE), TUNED_THREADS, 0, stream>>>(piece.a, piece.b,
                                                                           piece.c, piece.n);
        HANDLE_ERROR(cudaGetLastError());
        HANDLE_ERROR(cudaMemcpyAsync(pinned.c + first, piece.c, piece.n * sizeof(int),
                                     cudaMemcpyDeviceToHost, stream));
    }
    HANDLE_ERROR(cudaDeviceSynchronize());
}

// ---- overlapped
// To upload, the GPU must ask the host for the bytes, and those requests go the same way as a
// download. A copy at full speed can crowd them out. But c has only half as many bytes as a and b,
// so it need not hurry: here a kernel writes it straight into pinned memory, at an even pace.

enum { PACED_BLOCKS = 8, PACED_THREADS = 512 };
static cudaEvent_t uploaded;
static double upload_cycles; // of the GPU's clock, to upload one element of both a and b

// Spreads its stores over this many cycles.
static __global__ void add_paced(const int *a, const int *b, int *host_c, size_t n, float cycles) {
    __shared__ long long start;
    if (threadIdx.x == 0) start = clock64();
    __syncthreads();

    const size_t thread = (size_t)blockIdx.x * blockDim.x + threadIdx.x, fours = n / 4;
    for (size_t i = thread; i < fours; i += (size_t)gridDim.x * blockDim.x) {
        const int4 sums = add_four(((const int4 *)a)[i], ((const int4 *)b)[i]);
        // A warp's lanes are due together, so that their stores still merge.
        const long long due = (long long)(cycles * (float)(i - i % warpSize) / (float)fours);
        while (clock64() - start < due) {
        }
        ((int4 *)host_c)[i] = sums;
    }
    if (thread < n % 4) host_c[n - 1 - thread] = add(a[n - 1 - thread], b[n - 1 - thread]);
}

// A sixth of what is left. Large pieces need few copies, but the last must be small, because no
// upload hides its way back.
static size_t next_piece(size_t left) {
    const size_t aligned_sixth = left / 6 / 1024 * 1024, least = 1 << 19;
    return min(left, max(aligned_sixth, least));
}

// One stream only uploads. The other returns each piece in the time that the next takes to go up.
static void run_overlapped(Job *job) {
    for (size_t first = 0; first < job->n;) {
        const Job piece = upload_piece(job, first, next_piece(job->n - first), streams[0]);
        HANDLE_ERROR(cudaEventRecord(uploaded, streams[0]));
        HANDLE_ERROR(cudaStreamWaitEvent(streams[1], uploaded));
        const double cycles = upload_cycles * (double)next_piece(job->n - first - piece.n);
        add_paced<<<PACED_BLOCKS, PACED_THREADS, 0, streams[1]>>>(
            piece.a, piece.b, pinned.c + first, piece.n, (float)cycles);
        HANDLE_ERROR(cudaGetLastError());
        first += piece.n;
    }
    HANDLE_ERROR(cudaDeviceSynchronize());
}

// Buses differ severalfold, so the pace is measured: the best of a few uploads.
static double measure_upload_cycles(const Job *job) {
    cudaEvent_t start, stop;
    HANDLE_ERROR(cudaEventCreate(&start));
    HANDLE_ERROR(cudaEventCreate(&stop));
    float best_ms = INFINITY, ms;
    for (int attempt = 0; attempt < 5; attempt++) {
        HANDLE_ERROR(cudaEventRecord(start, streams[0]));
        upload_piece(job, 0, job->n, streams[0]);
        HANDLE_ERROR(cudaEventRecord(stop, streams[0]));
        HANDLE_ERROR(cudaEventSynchronize(stop));
        HANDLE_ERROR(cudaEventElapsedTime(&ms, start, stop));
        best_ms = fminf(best_ms, ms);
    }
    HANDLE_ERROR(cudaEventDestroy(start));
    HANDLE_ERROR(cudaEventDestroy(stop));

    int device, kilohertz;
    HANDLE_ERROR(cudaGetDevice(&device));
    HANDLE_ERROR(cudaDeviceGetAttribute(&kilohertz, cudaDevAttrClockRate, device));
    return (double)best_ms * kilohertz / (double)job->n;
}

static void set_up_overlap(const Job *job) {
    for (cudaStream_t &stream : streams)
        HANDLE_ERROR(cudaStreamCreate(&stream));
    HANDLE_ERROR(cudaEventCreateWithFlags(&uploaded, cudaEventDisableTiming));
    upload_cycles = measure_upload_cycles(job);
}

static void tear_down_overlap() {
    for (cudaStream_t stream : streams)
        HANDLE_ERROR(cudaStreamDestroy(stream));
    HANDLE_ERROR(cudaEventDestroy(uploaded));
}
