// dist_array: the distance from each of n points to one more. Teaches how a C loop becomes a
// kernel, and where its data must be.
//
//   computed  the kernel works out its own point, so nothing is copied in
//   copied    the GPU hidden behind a plain C function
//   tuned     data that stays on the device, read 16 bytes at a time
//
//   ./run dist_array --print
//   ./run dist_array --kernel host-pointer --sanitize
#include "common/book.h"
#include "common/demo.cuh"

// ---- The problem
// out[i] = |x[i] - ref|, for points x spaced evenly from 0 to 1.

struct Job {
    const float *x; // on the device, as is out
    float *out;
    size_t n;
    float ref;
    const float *host_x; // for the kernels that do their own copying
    float *host_out;
};

static void distances_on_cpu(const float *x, float *out, size_t n, float ref) {
#pragma omp parallel for
    for (size_t i = 0; i < n; i++)
        out[i] = fabsf(x[i] - ref);
}

// ---- computed
// The loop is gone: its index has become the thread's, and its body the kernel.

static __global__ void distance_computed(float *out, size_t n, float ref) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    const float x = n == 1 ? 0 : (float)i / (float)(n - 1);
    out[i] = fabsf(x - ref);
}

static void launch_computed(Job *job) {
    distance_computed<<<blocks_for(job->n, 32), 32>>>(job->out, job->n, job->ref);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- copied
// Real data cannot be worked out from an index. This function takes host pointers, so its caller
// need know nothing of CUDA. The price is two allocations and two copies on every call.

static __global__ void distance(const float *x, float *out, size_t n, float ref) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = fabsf(x[i] - ref);
}

static void distances_on_gpu(const float *x, float *out, size_t n, float ref) {
    const size_t bytes = n * sizeof(float);
    float *device_x, *device_out;
    HANDLE_ERROR(cudaMalloc(&device_x, bytes));
    HANDLE_ERROR(cudaMalloc(&device_out, bytes));
    HANDLE_ERROR(cudaMemcpy(device_x, x, bytes, cudaMemcpyHostToDevice));
    distance<<<blocks_for(n, 256), 256>>>(device_x, device_out, n, ref);
    HANDLE_ERROR(cudaGetLastError());
    HANDLE_ERROR(cudaMemcpy(out, device_out, bytes, cudaMemcpyDeviceToHost));
    HANDLE_ERROR(cudaFree(device_x));
    HANDLE_ERROR(cudaFree(device_out));
}

static void launch_copied(Job *job) {
    distances_on_gpu(job->host_x, job->host_out, job->n, job->ref);
}

// ---- resident
// Nearly all of `copied` is copying. Here the same kernel works on data that is on the device
// already, as it would be between the steps of a larger program.

static void launch_resident(Job *job) {
    distance<<<blocks_for(job->n, 256), 256>>>(job->x, job->out, job->n, job->ref);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- tuned
// `resident` asks for 4 bytes a thread, too few at once to keep the memory busy. This asks for 16.

enum { TUNED_THREADS = 256 };

static __global__ void distance_tuned(const float *x, float *out, size_t n, float ref) {
    const size_t first = 4 * ((size_t)blockIdx.x * blockDim.x + threadIdx.x);
    if (first + 4 <= n) {
        const float4 p = *(const float4 *)(x + first);
        *(float4 *)(out + first) =
            make_float4(fabsf(p.x - ref), fabsf(p.y - ref), fabsf(p.z - ref), fabsf(p.w - ref));
    } else {
        for (size_t i = first; i < n; i++) // the last 1 to 3 elements
            out[i] = fabsf(x[i] - ref);
    }
}

static void launch_tuned(Job *job) {
    const unsigned blocks = blocks_for(job->n, 4 * TUNED_THREADS);
    distance_tuned<<<blocks, TUNED_THREADS>>>(job->x, job->out, job->n, job->ref);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- managed
// One pointer serves both sides, and the driver moves the pages. With no cudaMemcpy to wait for
// the kernel, the host must wait before it reads.

enum { MAX_MANAGED_BYTES = 256 << 20 }; // an array's; more can bring a machine to a crawl

static void launch_managed(Job *job) {
    const size_t bytes = job->n * sizeof(float);
    float *x, *out;
    HANDLE_ERROR(cudaMallocManaged(&x, bytes));
    HANDLE_ERROR(cudaMallocManaged(&out, bytes));
    memcpy(x, job->host_x, bytes);
    distance<<<blocks_for(job->n, 256), 256>>>(x, out, job->n, job->ref);
    HANDLE_ERROR(cudaGetLastError());
    HANDLE_ERROR(cudaDeviceSynchronize());
    memcpy(job->host_out, out, bytes);
    HANDLE_ERROR(cudaFree(x));
    HANDLE_ERROR(cudaFree(out));
}

// ---- host-pointer: WRONG ON PURPOSE
// A host pointer and a device pointer have the same type, so this compiles.

static void launch_host_pointer(Job *job) {
    distance<<<blocks_for(job->n, 256), 256>>>(job->host_x, job->out, job->n, job->ref);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- --print
// A kernel's printf goes to a buffer, which the host empties when it next waits for the device.

enum { BYTES_PER_PRINTF = 256 };

static __global__ void print_distances(const float *x, size_t n, float ref) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        printf("block %u: i = %2llu, distance from %f to %f is %f\n", blockIdx.x,
               (unsigned long long)i, ref, x[i], fabsf(x[i] - ref));
}

static void print_from_device(const Job *job) {
    size_t buffer_bytes;
    HANDLE_ERROR(cudaDeviceGetLimit(&buffer_bytes, cudaLimitPrintfFifoSize));
    if (job->n > buffer_bytes / BYTES_PER_PRINTF)
        fprintf(stderr,
                "dist_array: a GPU's print buffer holds about %zu lines, so %zu overflow it, and "
                "some are lost\n",
                buffer_bytes / BYTES_PER_PRINTF, job->n);
    print_distances<<<blocks_for(job->n, 32), 32>>>(job->x, job->n, job->ref);
    HANDLE_ERROR(cudaGetLastError());
    HANDLE_ERROR(cudaDeviceSynchronize());
}

#include "exercise.cuh"

// ---- The ladder

static const DemoKernel kernels[] = {
    {"computed", launch_computed, "each thread derives x from its index; 32 threads a block"},
    {"copied", launch_copied, "copy in, launch and copy out, behind a C function",
     DEMO_WITH_COPIES},
    {"resident", launch_resident, "the same kernel, on data that stays on the device"},
    {"tuned", launch_tuned, "16-byte loads and stores"},
    {"managed", launch_managed, "cudaMallocManaged in place of the copies",
     DEMO_ON_REQUEST | DEMO_WITH_COPIES},
    {"host-pointer", launch_host_pointer, "passes host memory to the kernel",
     DEMO_DANGEROUS_PITFALL},
    {"mine", launch_mine, "yours, in exercise.cuh", DEMO_EXERCISE},
    {},
};

static float ref = 0.5f;
static bool print;
static const DemoOption options[] = {
    {"ref", DEMO_REAL, &ref, "the point to measure from (default 0.5)", -1e38, 1e38},
    {"print", DEMO_FLAG, &print, "print each distance from inside a kernel"},
    {},
};

static const Demo demo = {"dist_array", "Finds the distance from each point to one more.",
                          DEMO_ARRAY,   64,
                          1 << 28,      kernels,
                          options};

int main(int argc, char **argv) {
    const DemoSettings *settings = demo_start(&demo, argc, argv);
    if (settings->json && print) demo_refuse("--json cannot go with --print");
    if (demo_will_run("managed") && settings->count * sizeof(float) > MAX_MANAGED_BYTES)
        demo_refuse("--size: managed takes at most 256 MiB, or 2^26 elements, not %zu",
                    settings->count);
    const bool second_pair = demo_will_run("copied") || demo_will_run("managed"); // of arrays
    demo_reserve(3 * sizeof(float), (second_pair ? 4 : 2) * sizeof(float));
    const size_t n = settings->count, bytes = n * sizeof(float);
    if (settings->seeded) demo_skip("computed", "it cannot derive random points from its index");
    demo_work(DEMO_BYTES, 2.0 * (double)bytes, "each distance moves 8 bytes");

    float *x = (float *)demo_malloc(bytes), *out = (float *)demo_malloc(bytes);
    float *expected = (float *)demo_malloc(bytes);
#pragma omp parallel for
    for (size_t i = 0; i < n; i++)
        x[i] = settings->seeded ? demo_random_float(i) : n == 1 ? 0 : (float)i / (float)(n - 1);
    distances_on_cpu(x, expected, n, ref);

    float *device_x, *guarded_out;
    HANDLE_ERROR(cudaMalloc(&device_x, bytes));
    HANDLE_ERROR(cudaMalloc(&guarded_out, demo_with_guards(bytes)));
    HANDLE_ERROR(cudaMemcpy(device_x, x, bytes, cudaMemcpyHostToDevice));
    Job job = {device_x, (float *)demo_watch_output(guarded_out, out, bytes), n, ref, x, out};

    while (const DemoKernel *kernel = demo_next_kernel()) {
        kernel->launch(&job);
        if (!(kernel->traits & DEMO_WITH_COPIES))
            HANDLE_ERROR(cudaMemcpy(out, job.out, bytes, cudaMemcpyDeviceToHost));
        demo_check_floats(out, expected, n); // exact: both sides round each operation correctly
        demo_time(&job);
    }
    if (print) print_from_device(&job);

    HANDLE_ERROR(cudaFree(device_x));
    HANDLE_ERROR(cudaFree(guarded_out));
    free(x);
    free(out);
    free(expected);
    return demo_finish();
}
