// Runs, checks and times the steps of kernels.cuh. This becomes build/bin/tensor_cores.
// To learn CUDA, read tensor_cores.cu instead.
#include <initializer_list>

#include "kernels.cuh"
#include "reference.cuh"
#include "tuned.cuh"

#include "exercise.cuh" // after the steps, whose helpers it may use

static const DemoKernel kernels[] = {
    {"plain", launch_plain, "tiles in shared memory, and no tensor cores"},
    {"wmma", gemm::launch_wmma, "a warp multiplies 16x16 fragments", DEMO_OTHER_CEILING},
    {"ldmatrix", gemm::launch_ldmatrix, "mma.sync, on fragments whose layout is known",
     DEMO_OTHER_CEILING},
    {"swizzled", gemm::launch_swizzled, "tiles with no bank conflicts", DEMO_OTHER_CEILING},
    {"multistage", gemm::launch_multistage, "cp.async fills a pipeline in the background",
     DEMO_OTHER_CEILING},
    {"interleaved", gemm::launch_interleaved, "copies and loads spread among the products",
     DEMO_OTHER_CEILING},
    {"mma", gemm::launch_mma, "a wider block tile", DEMO_OTHER_CEILING},
    {"tma", hopper::launch_tma, "TMA fetches whole tiles", DEMO_OTHER_CEILING},
    {"wgmma", hopper::launch_wgmma, "four warps multiply straight from shared memory",
     DEMO_OTHER_CEILING},
    {"producer", hopper::launch_producer, "warp specialisation: one warp fetches",
     DEMO_OTHER_CEILING},
    {"persistent", hopper::launch_persistent, "blocks that stay, and take tile after tile",
     DEMO_OTHER_CEILING},
    {"multicast", hopper::launch_multicast, "clusters of two share each tile of B",
     DEMO_OTHER_CEILING},
    {"epilogue", hopper::launch_epilogue, "stores C while it multiplies", DEMO_OTHER_CEILING},
    {"small-tiles", hopper::split_k::launch_small_tiles, "a block tile that suits the shape",
     DEMO_OTHER_CEILING},
    {"split", hopper::split_k::launch_split, "split-K: a cluster shares a tile",
     DEMO_OTHER_CEILING},
    {"tuned", launch_tuned, "the best that this GPU has; on Hopper, the best for the shape",
     DEMO_OTHER_CEILING},
    {"early-release", hopper::launch_early_release,
     "gives back a stage that wgmma is still reading", DEMO_DANGEROUS_PITFALL, 320},
    {"mine", launch_mine, "yours, in exercise.cuh", DEMO_EXERCISE | DEMO_OTHER_CEILING},
    {},
};

static const Demo demo = {"tensor_cores",
                          "Multiplies two matrices of bfloat16s on the tensor cores.",
                          DEMO_PRODUCT,
                          256,
                          4096,
                          kernels,
                          NULL,
                          "1 1x40x3 33x1x17 130x264x64 20x24x330 70x131x133",
                          "50000x43008x3",
                          "further/tensor_cores"};

static bf16 *random_matrix(size_t rows, Sizes s, size_t first_index) {
    bf16 *matrix = (bf16 *)demo_malloc(rows * s.pitch * sizeof(bf16));
#pragma omp parallel for
    for (size_t i = 0; i < rows * s.pitch; i++)
        matrix[i] = __float2bfloat16(
            i % s.pitch < (size_t)s.k ? 2 * demo_random_float(first_index + i) - 1 : 0);
    return matrix;
}

static bf16 *copy_to_device(const bf16 *values, size_t count) {
    bf16 *copy;
    HANDLE_ERROR(cudaMalloc(&copy, count * sizeof(bf16)));
    HANDLE_ERROR(cudaMemcpy(copy, values, count * sizeof(bf16), cudaMemcpyHostToDevice));
    return copy;
}

int main(int argc, char **argv) {
    const DemoSettings *settings = demo_start(&demo, argc, argv);
    demo_reserve(2 * sizeof(bf16), sizeof(bf16));
    const Sizes s = {settings->height, settings->width, settings->depth,
                     (size_t)blocks_for(settings->depth, CHUNK) * CHUNK};
    const size_t count = (size_t)s.m * s.n, bytes = count * sizeof(bf16);
    demo_work(DEMO_FLOPS, 2.0 * (double)count * s.k, "each product is a multiply and an add");

    const Generation generation = gpu_generation();
    if (generation < AMPERE)
        for (const char *step :
             {"ldmatrix", "swizzled", "multistage", "interleaved", "mma", "mine"})
            demo_skip(step, needs(AMPERE));
    if (generation < HOPPER)
        for (const char *step : {"tma", "wgmma", "producer", "persistent", "multicast", "epilogue",
                                 "small-tiles", "split", "early-release"})
            demo_skip(step, needs(HOPPER));

    bf16 *a = random_matrix(s.m, s, 0), *b = random_matrix(s.n, s, s.m * s.pitch);
    bf16 *c = (bf16 *)demo_malloc(bytes), *expected = (bf16 *)demo_malloc(bytes);
    if (demo_checks_results()) multiply_on_cpu(a, b, expected, s);

    bf16 *device_a = copy_to_device(a, s.m * s.pitch), *device_b = copy_to_device(b, s.n * s.pitch);
    bf16 *guarded_c;
    HANDLE_ERROR(cudaMalloc(&guarded_c, demo_with_guards(bytes)));
    int shared_bytes;
    HANDLE_ERROR(cudaDeviceGetAttribute(&shared_bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0));
    Job job = {device_a,
               device_b,
               (bf16 *)demo_watch_output(guarded_c, c, bytes),
               s,
               generation,
               settings->multiprocessors,
               (size_t)shared_bytes};

    while (const DemoKernel *kernel = demo_next_kernel()) {
        kernel->launch(&job);
        HANDLE_ERROR(cudaMemcpy(c, job.c, bytes, cudaMemcpyDeviceToHost));
        demo_check_bfloat16s(c, expected, count, error_of_sums(s.k));
        demo_time(&job);
    }

    HANDLE_ERROR(cudaFree(device_a));
    HANDLE_ERROR(cudaFree(device_b));
    HANDLE_ERROR(cudaFree(guarded_c));
    free(a);
    free(b);
    free(c);
    free(expected);
    return demo_finish();
}
