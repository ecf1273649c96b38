// Runs, checks and times the steps of kernels.cuh. This becomes build/bin/matmul.
// To learn CUDA, read matmul.cu instead.
#include "kernels.cuh"
#include "reference.cuh"
#include "tensor.cuh"
#include "tuned.cuh"

#include "exercise.cuh" // after the steps, whose helpers it may use

static const DemoKernel kernels[] = {
    {"uncoalesced", launch_uncoalesced, "a thread for each element, with a warp down a column"},
    {"coalesced", launch_coalesced, "a warp along a row"},
    {"shared", launch_shared, "tiles in shared memory"},
    {"registers", launch_registers, "4x4 sums in each thread"},
    {"vectorised", gemm::launch_vectorised, "8x8 sums, from 16-byte loads"},
    {"double-buffered", gemm::launch_double_buffered,
     "fetches one pair of tiles while it uses another"},
    {"unguarded", gemm::launch_unguarded, "no guards in the loop"},
    {"tuned", gemm::launch_tuned, "split-K, when C has too few tiles"},
    {"tensor", launch_tensor, "on the tensor cores, from halves, and so less exact",
     DEMO_OTHER_CEILING},
    {"one-barrier", launch_one_barrier, "overwrites tiles that are still in use",
     DEMO_RACY_PITFALL},
    {"mine", launch_mine, "yours, in exercise.cuh", DEMO_EXERCISE},
    {},
};

static const Demo demo = {"matmul",
                          "Multiplies two matrices of floats.",
                          DEMO_PRODUCT,
                          256,
                          4096,
                          kernels,
                          NULL,
                          "1 1x40x3 33x1x17 64x128x32 67x132x35 70x131x33",
                          "50000x43004x3",
                          "further/matmul"};

static float *random_matrix(size_t count, size_t first_index) {
    float *matrix = (float *)demo_malloc(count * sizeof(float));
#pragma omp parallel for
    for (size_t i = 0; i < count; i++)
        matrix[i] = 2 * demo_random_float(first_index + i) - 1;
    return matrix;
}

int main(int argc, char **argv) {
    const DemoSettings *settings = demo_start(&demo, argc, argv);
    demo_reserve(2 * sizeof(float), sizeof(float) + sizeof(half));
    const size_t m = settings->height, n = settings->width, k = settings->depth,
                 bytes = m * n * sizeof(float);
    demo_work(DEMO_FLOPS, 2.0 * (double)(m * n * k), "each product is a multiply and an add");

    float *a = random_matrix(m * k, 0), *b = random_matrix(k * n, m * k);
    float *c = (float *)demo_malloc(bytes), *expected = (float *)demo_malloc(bytes);
    if (demo_checks_results()) multiply_on_cpu(a, b, expected, m, n, k);

    float *device_a, *device_b, *guarded_c;
    HANDLE_ERROR(cudaMalloc(&device_a, m * k * sizeof(float)));
    HANDLE_ERROR(cudaMalloc(&device_b, k * n * sizeof(float)));
    HANDLE_ERROR(cudaMalloc(&guarded_c, demo_with_guards(bytes)));
    HANDLE_ERROR(cudaMemcpy(device_a, a, m * k * sizeof(float), cudaMemcpyHostToDevice));
    HANDLE_ERROR(cudaMemcpy(device_b, b, k * n * sizeof(float), cudaMemcpyHostToDevice));
    Job job = {device_a,
               device_b,
               (float *)demo_watch_output(guarded_c, c, bytes),
               {(int)m, (int)n, (int)k},
               NULL,
               NULL,
               settings->multiprocessors};
    HANDLE_ERROR(
        cudaMalloc(&job.partial, gemm::bytes_of_partial_sums(job.sizes, job.multiprocessors)));
    if (demo_will_run("tensor")) HANDLE_ERROR(cudaMalloc(&job.halves, bytes_of_halves(job.sizes)));

    while (const DemoKernel *kernel = demo_next_kernel()) {
        kernel->launch(&job);
        HANDLE_ERROR(cudaMemcpy(c, job.c, bytes, cudaMemcpyDeviceToHost));
        demo_check_floats_within(c, expected, m * n,
                                 tolerance_for((int)k, kernel->launch == launch_tensor));
        demo_time(&job);
    }

    HANDLE_ERROR(cudaFree(device_a));
    HANDLE_ERROR(cudaFree(device_b));
    HANDLE_ERROR(cudaFree(guarded_c));
    HANDLE_ERROR(cudaFree(job.halves));
    HANDLE_ERROR(cudaFree(job.partial));
    free(a);
    free(b);
    free(c);
    free(expected);
    return demo_finish();
}
