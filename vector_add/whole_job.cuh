// --bench also times the whole job, from host memory to host memory. The bus is dozens of times
// slower than the GPU's own memory, so the copies decide the time, and the kernel hardly shows.

enum { WHOLE_JOB_ELEMENTS = 1 << 26, STREAMS = 2, PIECE_ELEMENTS = 1 << 21 };

struct HostArrays {
    int *a, *b, *c;
};
static HostArrays pageable, pinned;
static cudaStream_t streams[STREAMS];
static cudaEvent_t uploaded;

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

// Both copies at once, with no kernel. This shows how far the two directions hinder each other.
static void run_copies_alone(Job *job) {
    const size_t bytes = job->n * sizeof(int);
    HANDLE_ERROR(cudaMemcpyAsync(pinned.c, job->c, bytes, cudaMemcpyDeviceToHost, streams[0]));
    HANDLE_ERROR(
        cudaMemcpyAsync((int *)job->a, pinned.a, bytes, cudaMemcpyHostToDevice, streams[1]));
    HANDLE_ERROR(
        cudaMemcpyAsync((int *)job->b, pinned.b, bytes, cudaMemcpyHostToDevice, streams[1]));
    HANDLE_ERROR(cudaDeviceSynchronize());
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

static Job upload_piece(const Job *job, size_t first, cudaStream_t stream) {
    const size_t n = min(job->n - first, (size_t)PIECE_ELEMENTS), bytes = n * sizeof(int);
    int *a = (int *)job->a + first, *b = (int *)job->b + first;
    HANDLE_ERROR(cudaMemcpyAsync(a, pinned.a + first, bytes, cudaMemcpyHostToDevice, stream));
    HANDLE_ERROR(cudaMemcpyAsync(b, pinned.b + first, bytes, cudaMemcpyHostToDevice, stream));
    return {a, b, job->c + first, n};
}

// The bus carries both directions at once. So cut the arrays into pieces and deal them to
// streams: while one piece goes up, another comes down.
static void run_overlapped(Job *job) {
    for (size_t first = 0; first < job->n; first += PIECE_ELEMENTS) {
        cudaStream_t stream = streams[first / PIECE_ELEMENTS % STREAMS];
        const Job piece = upload_piece(job, first, stream);
        add_tuned<<<blocks_for(piece.n, TILE), TUNED_THREADS, 0, stream>>>(piece.a, piece.b,
                                                                           piece.c, piece.n);
        HANDLE_ERROR(cudaGetLastError());
        HANDLE_ERROR(cudaMemcpyAsync(pinned.c + first, piece.c, piece.n * sizeof(int),
                                     cudaMemcpyDeviceToHost, stream));
    }
    HANDLE_ERROR(cudaDeviceSynchronize());
}

// A download at full speed crowds out the upload's requests, which travel the same way. So here
// no copy brings c back: a few blocks write it straight into pinned memory, at a steady trickle.
enum { TRICKLE_BLOCKS = 2, TRICKLE_THREADS = 512 };

static __global__ void add_into_host(const int *a, const int *b, int *host_c, size_t n) {
    const size_t thread = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    for (size_t i = thread; i < n / 4; i += (size_t)gridDim.x * blockDim.x)
        ((int4 *)host_c)[i] = add_four(((const int4 *)a)[i], ((const int4 *)b)[i]);
    if (thread < n % 4) host_c[n - 1 - thread] = add(a[n - 1 - thread], b[n - 1 - thread]);
}

static void run_trickled(Job *job) {
    for (size_t first = 0; first < job->n; first += PIECE_ELEMENTS) {
        const Job piece = upload_piece(job, first, streams[0]);
        HANDLE_ERROR(cudaEventRecord(uploaded, streams[0]));
        HANDLE_ERROR(cudaStreamWaitEvent(streams[1], uploaded));
        add_into_host<<<TRICKLE_BLOCKS, TRICKLE_THREADS, 0, streams[1]>>>(
            piece.a, piece.b, pinned.c + first, piece.n);
        HANDLE_ERROR(cudaGetLastError());
    }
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
    {"overlapped", run_overlapped, "the same in pieces, on streams", DEMO_WITH_COPIES},
    {"trickled", run_trickled, "overlapped, with a gentler way back", DEMO_WITH_COPIES},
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
    for (int i = 0; i < STREAMS; i++)
        HANDLE_ERROR(cudaStreamCreate(&streams[i]));
    HANDLE_ERROR(cudaEventCreateWithFlags(&uploaded, cudaEventDisableTiming));

    while (const DemoKernel *way = demo_next_kernel()) {
        // Nothing that an earlier way left behind may help this one.
        HANDLE_ERROR(cudaMemset((int *)job.a, 0, bytes));
        HANDLE_ERROR(cudaMemset((int *)job.b, 0, bytes));
        memcpy(pinned.c, pageable.c, bytes); // poison
        way->launch(&job);
        if (way->launch == run_upload_alone || way->launch == run_copies_alone)
            add_and_download(&job, pageable); // to check what went up
        if (way->launch == run_pinned || way->launch == run_overlapped ||
            way->launch == run_trickled)
            memcpy(pageable.c, pinned.c, bytes);
        demo_check_ints(pageable.c, expected, job.n);
        demo_time(&job);
    }

    for (int i = 0; i < STREAMS; i++)
        HANDLE_ERROR(cudaStreamDestroy(streams[i]));
    HANDLE_ERROR(cudaEventDestroy(uploaded));
    HANDLE_ERROR(cudaFreeHost(pinned.a));
    HANDLE_ERROR(cudaFreeHost(pinned.b));
    HANDLE_ERROR(cudaFreeHost(pinned.c));
}
