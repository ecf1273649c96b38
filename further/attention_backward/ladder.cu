// Runs, checks and times the steps of kernels.cuh. This becomes build/bin/attention_backward.
// To learn CUDA, read attention_backward.cu instead.
#include <array>

#include "common/arrays.cuh"
#include "kernels.cuh"
#include "reference.cuh"
#ifndef LADDER_EXERCISE_ONLY
#include "tuned.cuh"
#endif

#include "exercise.cuh" // after the steps, whose helpers it may use

static const DemoKernel kernels[] = {
    {"scores", launch_scores, "whole matrices of weights and of their gradients"},
    {"recompute", launch_recompute, "each weight again, from the log-sum-exp"},
#ifndef LADDER_EXERCISE_ONLY
    {"mma", launch_mma, "a tile of pairs at a time, on the tensor cores", DEMO_OTHER_CEILING},
    {"wgmma", launch_wgmma, "TMA and wgmma", DEMO_OTHER_CEILING},
    {"tuned", launch_tuned, "the best that this GPU has", DEMO_OTHER_CEILING},
#endif
    {"shared-dq", launch_shared_dq, "the blocks of several keys add to one dq", DEMO_RACY_PITFALL,
     20},
    {"mine", launch_mine, "yours, in exercise.cuh", DEMO_EXERCISE, 0, "summarise key_gradients"},
    {},
};

static bool causal;

static const DemoOption options[] = {
    {"causal", DEMO_FLAG, &causal, "a token sees no later token", 0, 0, "off on"},
    {},
};

static const Demo demo = {"attention_backward",
                          "Finds the gradients of attention's queries, keys and values.",
                          DEMO_HEADS,
                          100,
                          4096,
                          kernels,
                          options,
                          "1 3x3x5x64 1x2x33x128 1x1x64x64 1x1x67x128 1x1x131x64",
                          "16400x64x17x128",
                          "further/attention_backward"};

typedef std::vector<bf16> Tensor;

struct OnHost {
    Tensor q, k, v, d_out, out;
    std::vector<float> log_totals;
    std::array<Tensor, 3> gradients; // dq, dk and dv
};

// The scores spread by about 2, so a few keys decide each output, and one key too many shows.
static OnHost run_on_cpu(Sizes s) {
    const size_t each = (size_t)s.length * s.width, count = s.heads * each, width = s.width;
    OnHost host = {random_array<bf16>(count, 2.5f),
                   random_array<bf16>(count, 2.5f),
                   random_array<bf16>(count, 1),
                   random_array<bf16>(count, 1),
                   Tensor(count),
                   std::vector<float>(count / width),
                   {Tensor(count), Tensor(count), Tensor(count)}};
#pragma omp parallel for schedule(dynamic)
    for (size_t start = 0; start < count; start += each) {
        const auto doubles = [&](const Tensor &tensor) {
            std::vector<double> values(each);
            for (size_t i = 0; i < each; i++)
                values[i] = (float)tensor[start + i];
            return values;
        };
        const auto q = doubles(host.q), k = doubles(host.k), v = doubles(host.v);
        const HeadOnCpu head = {q.data(), k.data(), v.data(), (size_t)s.length,
                                width,    width,    width,    s.causal};
        std::vector<double> out(each), gradients(3 * each);
        head.forward(out.data(), &host.log_totals[start / width]);
        head.backward(doubles(host.d_out).data(), &gradients[0], &gradients[each],
                      &gradients[2 * each]);
        for (size_t i = 0; i < each; i++) {
            host.out[start + i] = bf16((float)out[i]);
            for (size_t which = 0; which < 3; which++)
                host.gradients[which][start + i] = bf16((float)gradients[which * each + i]);
        }
    }
    return host;
}

// The forward pass's output, each weight and each d_score are rounded to a bfloat16, by up to 2^-8.
// Those errors partly cancel, so a gradient is off by about that share of the largest ones.
static double tolerance_for(const Tensor &expected) {
    float largest = 1;
    for (const bf16 value : expected)
        largest = fmaxf(largest, fabsf(value));
    return largest * 0x1p-7;
}

// The step is skipped if its matrices would take more than half of what is free.
static void allocate_matrices(Job &job, DeviceArrays &device) {
    const size_t count = (size_t)job.sizes.heads * job.sizes.length * job.sizes.length;
    size_t available, all;
    HANDLE_ERROR(cudaMemGetInfo(&available, &all));
    if (count > available / (4 * sizeof(float)))
        return demo_skip("scores", "its matrices do not fit");
    job.weights = device.room_for<float>(count);
    job.d_scores = device.room_for<float>(count);
}

int main(int argc, char **argv) {
    const DemoSettings *settings = demo_start(&demo, argc, argv);
    if (settings->width != 64 && settings->width != 128)
        demo_refuse("--size: a width of %d is not accepted; give 64 or 128", settings->width);
    demo_reserve(11 * sizeof(bf16), 8 * sizeof(bf16) + 1);
    const Sizes s = {settings->batch * settings->heads, settings->height, settings->width, causal};
    const size_t count = (size_t)s.heads * s.length * s.width;
    demo_work(DEMO_FLOPS, 10.0 * (double)count * (causal ? (s.length + 1) / 2.0 : s.length),
              "a query and a key that it sees take five products of a row's width");

    const Generation generation = gpu_generation();
    if (generation < AMPERE) demo_skip("mma", needs(AMPERE));
    if (generation < HOPPER) demo_skip("wgmma", needs(HOPPER));

    const OnHost host = run_on_cpu(s);
    DeviceArrays device;
    Result<bf16> gradients[] = {{device, count}, {device, count}, {device, count}};
    Job job = {{{device.copy_of(host.q), device.copy_of(host.k), device.copy_of(host.v),
                 device.copy_of(host.out), device.copy_of(host.log_totals)},
                device.copy_of(host.d_out),
                gradients[0].on_device,
                gradients[1].on_device,
                gradients[2].on_device,
                device.room_for<Summary>((size_t)s.heads * padded_length(s))},
               s,
               NULL,
               NULL,
               generation};
    if (demo_will_run("scores")) allocate_matrices(job, device);

    static const char *const names[] = {"dq", "dk", "dv"};
    while (const DemoKernel *kernel = demo_next_kernel()) {
        kernel->launch(&job);
        for (int i = 0; i < 3; i++) {
            demo_result_has_name(names[i]);
            demo_check_bfloat16s(gradients[i].fetch(), host.gradients[i].data(), count,
                                 tolerance_for(host.gradients[i]));
        }
        demo_time(&job);
    }
    return demo_finish();
}
