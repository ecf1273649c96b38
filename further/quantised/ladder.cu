// Runs, checks and times the steps of kernels.cuh. This becomes build/bin/quantised.
// To learn CUDA, read quantised.cu instead.
#include "common/arrays.cuh"
#include "kernels.cuh"
#include "reference.cuh"
#include "tuned.cuh"

#include "exercise.cuh" // after the steps, whose helpers it may use

// A model's weights are far larger than the L2 cache, so a layer never finds its own there. To time
// that, each launch takes the next of several copies.
static std::vector<Job> copies;

template <void LAUNCH(Job *)> static void on_next_copy(Job *) {
    static size_t launches;
    LAUNCH(&copies[launches++ % copies.size()]);
}

static const DemoKernel kernels[] = {
    {"unpacked", on_next_copy<launch_unpacked>, "unpacks to bfloat16s, and then multiplies"},
    {"registers", on_next_copy<launch_registers>, "unpacks in registers"},
    {"fragments", on_next_copy<launch_fragments<ByConverting>>,
     "unpacks into the tensor cores' fragments"},
    {"bits", on_next_copy<launch_fragments<ByBits>>, "two weights at a time, with no conversion"},
    {"prefetched", on_next_copy<launch_prefetched>, "fetches the next weights while it multiplies"},
    {"tuned", on_next_copy<launch_tuned>, "the best for this GPU, and for the rows of A"},
    {"zero-scale", launch_zero_scale, "divides a group of zeros by its scale", DEMO_PITFALL},
    {"mine", on_next_copy<launch_mine>, "yours, in exercise.cuh", DEMO_EXERCISE},
    {},
};

static const Demo demo = {"quantised",
                          "Multiplies by a matrix of weights that have 4 bits each.",
                          DEMO_PRODUCT,
                          100,
                          0,
                          kernels,
                          NULL,
                          "1 1x40x3 9x1x129 16x70x256 3x33x2200 19x131x133",
                          "3x66000x33000",
                          "further/quantised",
                          0,
                          "16x8192x8192"};

// The groups' sizes differ, so that a wrong scale shows. One group in 16 is all zeros.
static std::vector<bf16> random_matrix(size_t rows, Sizes s, bool is_weights) {
    std::vector<bf16> matrix = random_array<bf16>(rows * s.padded_k(), 1);
#pragma omp parallel for
    for (size_t i = 0; i < matrix.size(); i++) {
        const size_t mixed = i / s.padded_k() * 5 + i % s.padded_k() / GROUP * 3;
        const float size = is_weights ? (float)(15 - mixed % 16) / 15 : 1;
        matrix[i] = bf16(i % s.padded_k() < (size_t)s.k ? size * (float)matrix[i] : 0);
    }
    return matrix;
}

static size_t copies_that_outgrow_l2(size_t bytes) {
    int l2_bytes;
    HANDLE_ERROR(cudaDeviceGetAttribute(&l2_bytes, cudaDevAttrL2CacheSize, 0));
    return min(4 * (size_t)l2_bytes / bytes + 1, (size_t)64);
}

int main(int argc, char **argv) {
    const DemoSettings *settings = demo_start(&demo, argc, argv);
    demo_reserve(3 * sizeof(bf16), 3 * sizeof(bf16));
    const Sizes s = {settings->height, settings->width, settings->depth};
    const size_t count = (size_t)s.m * s.n, weights = s.n * s.padded_k();
    demo_work(DEMO_BYTES,
              (double)weights * (0.5 + 2.0 / GROUP) + 2.0 * (double)(s.m * s.padded_k() + count),
              "each code and each scale is read once");

    const Generation generation = gpu_generation();
    if (generation < AMPERE)
        for (const char *step : {"fragments", "bits", "prefetched"})
            demo_skip(step, needs(AMPERE));

    const std::vector<bf16> a = random_matrix(s.m, s, false),
                            original = random_matrix(s.padded_n(), s, true);
    const Quantised b = quantise(original, s);
    const std::vector<bf16> expected = multiply_on_cpu(a, b.weights, s);

    Quantised repacked = {b.words, b.scales, {}};
    repack(repacked.words, repacked.scales, s);

    DeviceArrays device;
    Result<bf16> c(device, count);
    Job job = {device.copy_of(a),
               {},
               {},
               c.on_device,
               s,
               device.copy_of(original),
               device.room_for<bf16>(weights),
               generation,
               settings->multiprocessors};
    while (copies.size() <
           (settings->bench ? copies_that_outgrow_l2(b.words.size() * sizeof(unsigned)) : 1)) {
        job.b = {device.copy_of(b.words), device.copy_of(b.scales)};
        job.repacked = {device.copy_of(repacked.words), device.copy_of(repacked.scales)};
        copies.push_back(job);
    }

    // As in tensor_cores: only the sums round, and the tensor cores round them towards zero.
    const double largest = fmin(s.k, 4 * sqrt(s.k));
    const double tolerance =
        demo_rounding_error(s.k, largest) + (s.k / 16.0 + 1) * largest * 0x1p-23;
    demo_result_has_width(s.n);
    while (const DemoKernel *kernel = demo_next_kernel()) {
        kernel->launch(&job);
        demo_check_bfloat16s(c.fetch(), expected.data(), count, tolerance);
        demo_time(&job);
    }
    return demo_finish();
}
