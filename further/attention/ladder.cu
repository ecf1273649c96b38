// Runs, checks and times the steps of kernels.cuh. This becomes build/bin/attention.
// To learn CUDA, read attention.cu instead.
#include <stdio.h>

#include "kernels.cuh"
#include "reference.cuh"
#include "tensor.cuh"
#include "tuned.cuh"

#include "exercise.cuh" // after the steps, whose helpers it may use

static const DemoKernel kernels[] = {
    {"scores", launch_scores, "three kernels, and the whole matrix of scores"},
    {"online", launch_online, "FlashAttention: one kernel, with an online softmax"},
    {"gemms", launch_gemms, "both products on the tensor cores", DEMO_OTHER_CEILING},
    {"prefetched", launch_prefetched, "a tile comes while another is in use", DEMO_OTHER_CEILING},
    {"mma", launch_mma, "twice the queries for each warp", DEMO_OTHER_CEILING},
    {"wgmma", launch_wgmma, "TMA and wgmma, with a producer warp", DEMO_OTHER_CEILING},
    {"overlapped", launch_overlapped, "the softmax beside the products", DEMO_OTHER_CEILING},
    {"persistent", launch_persistent, "blocks that stay, and fetch ahead", DEMO_OTHER_CEILING},
    {"tuned", launch_tuned, "the best that this GPU has; on Hopper, blocks that suit the shape",
     DEMO_OTHER_CEILING},
    {"whole-tiles", launch_whole_tiles, "takes a short sequence for a whole tile",
     DEMO_DANGEROUS_PITFALL, 20},
    {"mine", launch_mine, "yours, in exercise.cuh", DEMO_EXERCISE},
    {},
};

static bool causal;

static const DemoOption options[] = {
    {"causal", DEMO_FLAG, &causal, "a token sees no later token", 0, 0, "off on"},
    {},
};

static const Demo demo = {"attention",
                          "Lets each token take a weighted mix of the tokens' values.",
                          DEMO_HEADS,
                          200,
                          4096,
                          kernels,
                          options,
                          "1 3x3x5x64 1x2x33x128 1x1x64x128 1x1x131x64 1x1x140x64",
                          "16400x64x17x128",
                          "further/attention"};

static bf16 *random_tensor(size_t count, size_t first_index, float largest) {
    bf16 *tensor = (bf16 *)demo_malloc(count * sizeof(bf16));
#pragma omp parallel for
    for (size_t i = 0; i < count; i++)
        tensor[i] = __float2bfloat16(largest * (2 * demo_random_float(first_index + i) - 1));
    return tensor;
}

// Null, and the step is skipped, if the matrix would take more than half of what is free.
static float *allocate_scores(Sizes s) {
    const double bytes = sizeof(float) * (double)s.heads * s.length * s.length;
    size_t available, all;
    HANDLE_ERROR(cudaMemGetInfo(&available, &all));
    float *scores = NULL;
    if (2 * bytes < (double)available) {
        HANDLE_ERROR(cudaMalloc(&scores, (size_t)bytes));
    } else {
        char reason[80];
        snprintf(reason, sizeof reason, "its matrix of scores needs %.1f GiB", bytes / (1 << 30));
        demo_skip("scores", reason);
    }
    return scores;
}

int main(int argc, char **argv) {
    const DemoSettings *settings = demo_start(&demo, argc, argv);
    if (settings->width != 64 && settings->width != 128)
        demo_refuse("--size: a width of %d is not accepted; give 64 or 128", settings->width);
    demo_reserve(5 * sizeof(bf16), 4 * sizeof(bf16));
    const Sizes s = {settings->batch * settings->heads, settings->height, settings->width, causal};
    const size_t count = settings->count, bytes = count * sizeof(bf16);
    demo_work(DEMO_FLOPS, 4.0 * (double)count * (causal ? (s.length + 1) / 2.0 : s.length),
              "a query and a key that it sees take two products of a row's width");

    const Generation generation = gpu_generation();
    for (const char *step : {"gemms", "prefetched", "mma"})
        if (generation < AMPERE) demo_skip(step, needs(AMPERE));
    for (const char *step : {"wgmma", "overlapped", "persistent"})
        if (generation < HOPPER) demo_skip(step, needs(HOPPER));

    // The scores spread by about 2, so a few keys decide each output, and one key too many shows.
    bf16 *inputs[] = {random_tensor(count, 0, 2.5f), random_tensor(count, count, 2.5f),
                      random_tensor(count, 2 * count, 1)};
    bf16 *out = (bf16 *)demo_malloc(bytes), *expected = (bf16 *)demo_malloc(bytes);
    if (demo_checks_results()) attend_on_cpu({inputs[0], inputs[1], inputs[2], expected}, s);

    bf16 *copies[3], *guarded_out;
    for (int i = 0; i < 3; i++) {
        HANDLE_ERROR(cudaMalloc(&copies[i], bytes));
        HANDLE_ERROR(cudaMemcpy(copies[i], inputs[i], bytes, cudaMemcpyHostToDevice));
        free(inputs[i]);
    }
    HANDLE_ERROR(cudaMalloc(&guarded_out, demo_with_guards(bytes)));
    Job job = {
        {copies[0], copies[1], copies[2], (bf16 *)demo_watch_output(guarded_out, out, bytes)},
        s,
        demo_will_run("scores") ? allocate_scores(s) : NULL,
        generation,
        settings->multiprocessors};

    while (const DemoKernel *kernel = demo_next_kernel()) {
        kernel->launch(&job);
        HANDLE_ERROR(cudaMemcpy(out, job.tensors.out, bytes, cudaMemcpyDeviceToHost));
        demo_check_bfloat16s(out, expected, count, TOLERANCE);
        demo_time(&job);
    }

    for (bf16 *copy : copies)
        HANDLE_ERROR(cudaFree(copy));
    HANDLE_ERROR(cudaFree(guarded_out));
    HANDLE_ERROR(cudaFree(job.scores));
    free(out);
    free(expected);
    return demo_finish();
}
