// vector_add: c = a + b. Teaches the launch, and how a thread finds its own element.
//
//   blocks       one block for each element
//   threads      128 threads to a block
//   grid-stride  a fixed grid that loops
//   wide         16 bytes at a time
//   tuned        a tile at a time, through shared memory
//
//   ./run vector_add --size 10 --print
//   ./run vector_add --indices
#include "common/book.h"
#include "common/demo.cuh"

// ---- The problem

struct Job {
    const int *a, *b; // on the device, as is c
    int *c;
    size_t n;
};

// Overflow is undefined for int. For unsigned it wraps.
static void add_on_cpu(const int *a, const int *b, int *c, size_t n) {
#pragma omp parallel for
    for (size_t i = 0; i < n; i++)
        c[i] = (int)((unsigned)a[i] + (unsigned)b[i]);
}

static __device__ int add(int a, int b) {
    return (int)((unsigned)a + (unsigned)b);
}

// ---- blocks
// Each block has one thread, and takes the element with its own number.

static __global__ void add_blocks(const int *a, const int *b, int *c) {
    const size_t i = blockIdx.x;
    c[i] = add(a[i], b[i]);
}

static void launch_blocks(Job *job) {
    add_blocks<<<(unsigned)job->n, 1>>>(job->a, job->b, job->c);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- threads
// A GPU runs threads in warps of 32, so `blocks` left 31 lanes of every 32 idle. Full blocks
// round the grid up, and the guard stops the spare threads of the last one.

static __global__ void add_threads(const int *a, const int *b, int *c, size_t n) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = add(a[i], b[i]);
}

static void launch_threads(Job *job) {
    const unsigned blocks = (unsigned)((job->n + 127) / 128);
    add_threads<<<blocks, 128>>>(job->a, job->b, job->c, job->n);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- grid-stride
// A loop frees the grid from the size of the data. But the book's 128 blocks of 128 are too few
// threads to keep a modern GPU's memory busy, so at large sizes this is a step down.

static __global__ void add_grid_stride(const int *a, const int *b, int *c, size_t n) {
    const size_t stride = (size_t)gridDim.x * blockDim.x;
    for (size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride)
        c[i] = add(a[i], b[i]);
}

static void launch_grid_stride(Job *job) {
    add_grid_stride<<<128, 128>>>(job->a, job->b, job->c, job->n);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- wide
// Memory is slow to answer, so its speed depends on how many bytes are asked for at once. In
// `threads` each thread asked for 8. Here it asks for 32, as two int4. cudaMalloc's pointers are
// aligned for that.

static __device__ int4 add_four(int4 a, int4 b) {
    return make_int4(add(a.x, b.x), add(a.y, b.y), add(a.z, b.z), add(a.w, b.w));
}

static __global__ void add_wide(const int *a, const int *b, int *c, size_t n) {
    const size_t first = 4 * ((size_t)blockIdx.x * blockDim.x + threadIdx.x);
    if (first + 4 <= n) {
        *(int4 *)(c + first) = add_four(*(const int4 *)(a + first), *(const int4 *)(b + first));
    } else {
        for (size_t i = first; i < n; i++) // the last 1 to 3 elements
            c[i] = add(a[i], b[i]);
    }
}

static void launch_wide(Job *job) {
    const unsigned blocks = blocks_for((job->n + 3) / 4, 256);
    add_wide<<<blocks, 256>>>(job->a, job->b, job->c, job->n);
    HANDLE_ERROR(cudaGetLastError());
}

#include "tuned.cuh"

// ---- no-guard: WRONG ON PURPOSE
// The spare threads of the last block read and write past the end of the arrays.

static __global__ void add_no_guard(const int *a, const int *b, int *c) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    c[i] = add(a[i], b[i]);
}

static void launch_no_guard(Job *job) {
    add_no_guard<<<blocks_for(job->n, 128), 128>>>(job->a, job->b, job->c);
    HANDLE_ERROR(cudaGetLastError());
}

#include "exercise.cuh"
#include "indices.cuh"
#include "whole_job.cuh"

// ---- The ladder

static const DemoKernel kernels[] = {
    {"blocks", launch_blocks, "one block of one thread for each element"},
    {"threads", launch_threads, "blocks of 128 threads, and a guard for the last"},
    {"grid-stride", launch_grid_stride, "128 blocks of 128 threads, looping over the data"},
    {"wide", launch_wide, "16-byte loads and stores"},
    {"tuned", launch_tuned, "asynchronous copies of a whole tile, and then its stores"},
    {"no-guard", launch_no_guard, "the last block runs past the end", DEMO_DANGEROUS_PITFALL, 1000},
    {"mine", launch_mine, "yours, in exercise.cuh", DEMO_EXERCISE},
    {},
};

static bool print, indices;
static const DemoOption options[] = {
    {"print", DEMO_FLAG, &print, "list each a + b = c"},
    {"indices", DEMO_FLAG, &indices, "show which thread writes which element, and stop"},
    {},
};

static const Demo demo = {
    "vector_add", "Adds two arrays of integers.", DEMO_ARRAY, 33 << 10, 1 << 28, kernels, options};

int main(int argc, char **argv) {
    const DemoSettings *settings = demo_start(&demo, argc, argv);
    if (settings->json && (print || indices))
        demo_refuse("--json cannot go with --print or --indices");
    if (print && settings->count > INT_MAX) demo_refuse("--print lists under 2^31 elements");
    if (indices) return show_indices(settings->device_name);
    demo_reserve(4 * sizeof(int), 3 * sizeof(int));
    const size_t n = settings->count, bytes = n * sizeof(int);
    if (n > INT_MAX) demo_skip("blocks", "a grid has at most 2^31 - 1 blocks in x");
    demo_work(DEMO_BYTES, 3.0 * (double)bytes, "each addition moves 12 bytes");

    int *a = (int *)demo_malloc(bytes), *b = (int *)demo_malloc(bytes);
    int *c = (int *)demo_malloc(bytes), *expected = (int *)demo_malloc(bytes);
#pragma omp parallel for
    for (size_t i = 0; i < n; i++) {
        a[i] = (int)(settings->random ? demo_random_bits(2 * i) : -i);
        b[i] = (int)(settings->random ? demo_random_bits(2 * i + 1) : i * i);
    }
    add_on_cpu(a, b, expected, n);

    int *device_a, *device_b, *guarded_c;
    HANDLE_ERROR(cudaMalloc(&device_a, bytes));
    HANDLE_ERROR(cudaMalloc(&device_b, bytes));
    HANDLE_ERROR(cudaMalloc(&guarded_c, demo_with_guards(bytes)));
    HANDLE_ERROR(cudaMemcpy(device_a, a, bytes, cudaMemcpyHostToDevice));
    HANDLE_ERROR(cudaMemcpy(device_b, b, bytes, cudaMemcpyHostToDevice));
    Job job = {device_a, device_b, (int *)demo_watch_output(guarded_c, c, bytes), n};

    while (const DemoKernel *kernel = demo_next_kernel()) {
        kernel->launch(&job);
        HANDLE_ERROR(cudaMemcpy(c, job.c, bytes, cudaMemcpyDeviceToHost));
        demo_check_ints(c, expected, n);
        demo_time(&job);
    }
    for (size_t i = 0; print && i < n; i++)
        printf("%d + %d = %d\n", a[i], b[i], c[i]);
    if (settings->bench) time_whole_job(job, {a, b, c}, expected);

    HANDLE_ERROR(cudaFree(device_a));
    HANDLE_ERROR(cudaFree(device_b));
    HANDLE_ERROR(cudaFree(guarded_c));
    free(a);
    free(b);
    free(c);
    free(expected);
    return demo_finish();
}
