// --bench also times the whole job, from host memory to host memory: the steps of the lesson on
// streams, beside three yardsticks. Advanced, and safe to skip.
#pragma once

#include "../further/streams/setup.cuh"
#include "../further/streams/tuned.cuh"
#include "kernels.cuh"

enum { WHOLE_JOB_ELEMENTS = 1 << 26 };
static Transfer whole;

// No way of using the GPU can beat the time that the inputs take to reach it.
static void run_upload_alone(Job *) {
    upload(&whole, whole.pinned, 0, whole.n, 0);
    HANDLE_ERROR(cudaDeviceSynchronize());
}

// Both copies at once, with no kernel. This shows how far the two directions hinder each other.
static void run_copies_alone(Job *) {
    HANDLE_ERROR(cudaMemcpyAsync(whole.pinned.c, whole.device.c, whole.n * sizeof(int),
                                 cudaMemcpyDeviceToHost, whole.streams[0]));
    upload(&whole, whole.pinned, 0, whole.n, whole.streams[1]);
    HANDLE_ERROR(cudaDeviceSynchronize());
}

// One core of the CPU, which has nothing to copy.
static void run_cpu_loop(Job *) {
    const Arrays host = whole.pageable;
    for (size_t i = 0, n = whole.n; i < n; i++)
        host.c[i] = (int)((unsigned)host.a[i] + (unsigned)host.b[i]);
}

static const DemoKernel whole_jobs[] = {
    {"upload-alone", run_upload_alone, "the inputs, from pinned memory", DEMO_WITH_COPIES},
    {"copies-alone", run_copies_alone, "both directions at once, with no kernel", DEMO_WITH_COPIES},
    {"pageable", [](Job *) { run_pageable(&whole); }, "from malloc's memory", DEMO_WITH_COPIES},
    {"pinned", [](Job *) { run_pinned(&whole); }, "from pinned memory", DEMO_WITH_COPIES},
    {"streams", [](Job *) { run_streams(&whole); }, "in pieces, on two streams", DEMO_WITH_COPIES},
    {"overlapped", [](Job *) { run_paced(&whole); }, "with the way back paced", DEMO_WITH_COPIES},
    {"cpu-loop", run_cpu_loop, "no GPU at all", DEMO_WITH_COPIES},
    {},
};

static void time_whole_job(Job job, Arrays arrays, const int *expected) {
    whole.n = min(job.n, (size_t)WHOLE_JOB_ELEMENTS);
    if (!demo_add_section("The whole job, with its copies", whole_jobs, whole.n)) return;
    whole.pageable = arrays;
    whole.device = {(int *)job.a, (int *)job.b, job.c};
    set_up_transfer(&whole);
    while (const DemoKernel *way = demo_next_kernel()) {
        const bool only_copies = way->launch == run_upload_alone || way->launch == run_copies_alone;
        run_afresh(way, &job, &whole,
                   !only_copies && way->launch != run_cpu_loop &&
                       strcmp(way->name, "pageable") != 0);
        if (only_copies) add_and_download(&whole, arrays, 0, whole.n, 0); // to check what went up
        HANDLE_ERROR(cudaDeviceSynchronize());
        demo_check_ints(arrays.c, expected, whole.n);
        demo_time(&job);
    }
    tear_down_transfer(&whole);
}
