// What the steps need before they run, and what must be undone after.
#pragma once

#include "kernels.cuh"

// The GPU's cycles to upload one element of both a and b. Buses differ severalfold, so it is
// measured: the best of a few uploads.
static double measure_upload_cycles(const Transfer *job) {
    cudaEvent_t start, stop;
    HANDLE_ERROR(cudaEventCreate(&start));
    HANDLE_ERROR(cudaEventCreate(&stop));
    float best_ms = INFINITY, ms;
    for (int attempt = 0; attempt < 5; attempt++) {
        HANDLE_ERROR(cudaEventRecord(start, job->streams[0]));
        upload(job, job->pinned, 0, job->n, job->streams[0]);
        HANDLE_ERROR(cudaEventRecord(stop, job->streams[0]));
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

// The pageable and device arrays, and n, must be set.
static void set_up_transfer(Transfer *job) {
    const size_t bytes = job->n * sizeof(int);
    HANDLE_ERROR(cudaMallocHost(&job->pinned.a, bytes));
    HANDLE_ERROR(cudaMallocHost(&job->pinned.b, bytes));
    HANDLE_ERROR(cudaMallocHost(&job->pinned.c, bytes));
    memcpy(job->pinned.a, job->pageable.a, bytes);
    memcpy(job->pinned.b, job->pageable.b, bytes);
    for (cudaStream_t &stream : job->streams)
        HANDLE_ERROR(cudaStreamCreate(&stream));
    HANDLE_ERROR(cudaEventCreateWithFlags(&job->uploaded, cudaEventDisableTiming));
    job->upload_cycles = measure_upload_cycles(job);
}

// Runs a step so that nothing from an earlier one can help it. Its result ends in pageable.c.
static void run_afresh(const DemoKernel *step, Job *job, const Transfer *transfer,
                       bool ends_in_pinned) {
    const size_t bytes = transfer->n * sizeof(int);
    HANDLE_ERROR(cudaMemset(transfer->device.a, 0, bytes));
    HANDLE_ERROR(cudaMemset(transfer->device.b, 0, bytes));
    HANDLE_ERROR(cudaDeviceSynchronize());
    memcpy(transfer->pinned.c, transfer->pageable.c, bytes); // poison
    step->launch(job);
    if (ends_in_pinned) memcpy(transfer->pageable.c, transfer->pinned.c, bytes);
}

static void tear_down_transfer(const Transfer *job) {
    for (cudaStream_t stream : job->streams)
        HANDLE_ERROR(cudaStreamDestroy(stream));
    HANDLE_ERROR(cudaEventDestroy(job->uploaded));
    HANDLE_ERROR(cudaFreeHost(job->pinned.a));
    HANDLE_ERROR(cudaFreeHost(job->pinned.b));
    HANDLE_ERROR(cudaFreeHost(job->pinned.c));
}
