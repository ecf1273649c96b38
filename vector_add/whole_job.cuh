// --bench also times the whole job, from host memory to host memory. The bus is dozens of times
// slower than the GPU's own memory, so the copies decide the time, and the kernel hardly shows.
// Advanced, and safe to skip.
#pragma once

#include "overlap.cuh"
#include "tuned.cuh"

enum { WHOLE_JOB_ELEMENTS = 1 << 26 };

static void upload(Job *job, HostArrays from) {
    const size_t bytes = job->n * sizeof(int);
    HANDLE_ERROR(cudaMemcpy((int *)job->a, from.a, bytes, cudaMemcpyHostToDevice));
    HANDLE_ERROR(cudaMemcpy((int *)job->b, from.b, bytes, cudaMemcpyHostToDevice));
}

static void add_and_download(Job *job, HostArrays to) {
    launch_tuned(job);
    HANDLE_ERROR(cudaMemcpy(to.c, job->c, job->n * sizeof(int), cudaMemcpyDeviceToHost));
}

// No way of using the GPU can beat the time that the inputs take to reach it.
static void run_upload_alone(Job *job) {
    upload(job, pinned);
}

// The GPU cannot reach malloc's memory, so the driver first copies it to a buffer that it can.
static void run_pageable(Job *job) {
    upload(job, pageable);
    add_and_download(job, pageable);
}

// Pinned memory crosses the bus directly, but the three steps still take turns.
static void run_pinned(Job *job) {
    upload(job, pinned);
    add_and_download(job, pinned);
}

// Both copies at once, with no kernel. This shows how far the two directions hinder each other.
static void run_copies_alone(Job *job) {
    const size_t bytes = job->n * sizeof(int);
    HANDLE_ERROR(cudaMemcpyAsync(pinned.c, job->c, bytes, cudaMemcpyDeviceToHost, streams[0]));
    upload_piece(job, 0, job->n, streams[1]);
    HANDLE_ERROR(cudaDeviceSynchronize());
}

// One core of the CPU, which has nothing to copy.
static void run_cpu_loop(Job *job) {
    for (size_t i = 0; i < job->n; i++)
        pageable.c[i] = (int)((unsigned)pageable.a[i] + (unsigned)pageable.b[i]);
}

static const DemoKernel whole_jobs[] = {
    {"upload-alone", run_upload_alone, "the inputs, from pinned memory", DEMO_WITH_COPIES},
    {"copies-alone", run_copies_alone, "both directions at once, with no kernel", DEMO_WITH_COPIES},
    {"pageable", run_pageable, "copy, add and copy back, from malloc's memory", DEMO_WITH_COPIES},
    {"pinned", run_pinned, "the same from pinned memory", DEMO_WITH_COPIES},
    {"streams", run_streams, "the same in pieces, on two streams", DEMO_WITH_COPIES},
    {"overlapped", run_overlapped, "on streams, with the way back paced", DEMO_WITH_COPIES},
    {"cpu-loop", run_cpu_loop, "no GPU at all", DEMO_WITH_COPIES},
    {},
};

static void time_whole_job(Job job, HostArrays arrays, const int *expected) {
    job.n = min(job.n, (size_t)WHOLE_JOB_ELEMENTS);
    if (!demo_add_section("The whole job, with its copies", whole_jobs, job.n)) return;
    const size_t bytes = job.n * sizeof(int);
    pageable = arrays;
    HANDLE_ERROR(cudaMallocHost(&pinned.a, bytes));
    HANDLE_ERROR(cudaMallocHost(&pinned.b, bytes));
    HANDLE_ERROR(cudaMallocHost(&pinned.c, bytes));
    memcpy(pinned.a, pageable.a, bytes);
    memcpy(pinned.b, pageable.b, bytes);
    set_up_overlap(&job);

    while (const DemoKernel *way = demo_next_kernel()) {
        // Nothing that an earlier way left behind may help this one.
        HANDLE_ERROR(cudaMemset((int *)job.a, 0, bytes));
        HANDLE_ERROR(cudaMemset((int *)job.b, 0, bytes));
        memcpy(pinned.c, pageable.c, bytes); // poison
        way->launch(&job);
        if (way->launch == run_upload_alone || way->launch == run_copies_alone)
            add_and_download(&job, pageable); // to check what went up
        if (way->launch == run_pinned || way->launch == run_streams ||
            way->launch == run_overlapped)
            memcpy(pageable.c, pinned.c, bytes);
        demo_check_ints(pageable.c, expected, job.n);
        demo_time(&job);
    }

    tear_down_overlap();
    HANDLE_ERROR(cudaFreeHost(pinned.a));
    HANDLE_ERROR(cudaFreeHost(pinned.b));
    HANDLE_ERROR(cudaFreeHost(pinned.c));
}
