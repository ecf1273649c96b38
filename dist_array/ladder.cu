// Runs, checks and times the steps of kernels.cuh. This becomes build/bin/dist_array.
// To learn CUDA, read dist_array.cu instead.
#include "kernels.cuh"
#include "reference.cuh"

#include "exercise.cuh" // after the steps, whose helpers it may use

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
    {"ref", DEMO_REAL, &ref, "the point to measure from (default 0.5)", -1e38, 1e38, "0.{0-32767}"},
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
