// Checks and times one step of training, by each step of the ladder, on a seeded model.
#pragma once

#include <memory>

#include "reference.cuh"
#include "setup.cuh"

// The state before a step, and what the CPU makes of it.
struct Trial {
    std::vector<std::vector<int>> texts;
    Floats weights, means, squares;
    Floats losses, gradients, updated;
    Floats largest; // of each tensor's gradient
};

// As in the middle of a run. At step 1, AdamW moves a weight by the sign of its gradient, and
// rounding can flip that.
static const AdamW OPTIMISER = {10, 0.01f};

// A bfloat16 holds these exactly. No gain is 1 and no bias is 0, which could hide a mistake.
static Floats seeded_weights(const Layout &layout) {
    Floats weights(layout.count);
    for (const NamedTensor &tensor : layout.tensors) {
        const bool is_gain = !tensor.rows && tensor.name.find(".weight") != std::string::npos;
        const int inputs = tensor.name[0] == 'h' ? tensor.rows : tensor.columns;
        const Floats values =
            random_array<float>(tensor.count(), tensor.rows ? sqrtf(3.0f / inputs) : 0.25f);
        for (size_t i = 0; i < values.size(); i++)
            weights[tensor.start + i] = bf16(values[i] + (is_gain ? 1 : 0));
    }
    return weights;
}

// The batch repeats `different` texts, and the CPU runs only those.
static void find_gradients_on_cpu(Trial &trial, const Plan &plan, int different) {
    const Doubles weights(trial.weights.begin(), trial.weights.end());
    Doubles sums(weights.size());
    for (int i = 0; i < different; i++) {
        std::vector<int> &text = trial.texts.emplace_back(plan.length + 1);
        for (int &token : text)
            token = (int)(demo_random_bits(take_random_indices(1)) % plan.layout.shape.vocabulary);
        TextOnCpu on_cpu = {plan.layout, weights.data(), text.data(), (size_t)plan.length};
        for (const double loss : on_cpu.forward())
            trial.losses.push_back((float)loss);
        on_cpu.backward(sums.data());
    }
    while (trial.losses.size() < plan.tokens())
        trial.losses.push_back(
            trial.losses[trial.losses.size() % ((size_t)different * plan.length)]);
    for (const double sum : sums)
        trial.gradients.push_back((float)(sum / different / plan.length));
}

static Trial make_trial(const Plan &plan, int different_texts) {
    const Layout &layout = plan.layout;
    Trial trial = {};
    trial.weights = seeded_weights(layout);
    find_gradients_on_cpu(trial, plan, different_texts);
    trial.means = trial.squares = trial.updated = Floats(layout.count);
    for (const NamedTensor &tensor : layout.tensors) {
        const size_t start = tensor.start, end = start + tensor.count(),
                     first = take_random_indices(tensor.count());
        float largest = 0;
        for (size_t i = start; i < end; i++)
            largest = fmaxf(largest, fabsf(trial.gradients[i]));
        trial.largest.push_back(largest);
#pragma omp parallel for if (end - start > 1 << 16)
        for (size_t i = start; i < end; i++) {
            trial.means[i] = largest * (demo_random_float(first + i - start) - 0.5f);
            trial.squares[i] = largest * largest;
            trial.updated[i] =
                (float)updated_on_cpu(trial.weights[i], trial.gradients[i], trial.means[i],
                                      trial.squares[i], tensor.rows, OPTIMISER);
        }
    }
    return trial;
}

// A share of each tensor's largest gradient. Every value on the way to a gradient was rounded, by
// up to 2^-8 in a bfloat16. Floats have 16 more bits, but their long sums round at every term.
static double tolerance_for(const DemoKernel *step, const Job &job) {
    const bool is_in_floats =
        step->launch == launch_float || step->traits & DEMO_ON_REQUEST || !job.bfloat16s.layout;
    return is_in_floats ? 0x1p-14 : 0x1p-4;
}

static void check_step(const Trial &trial, const Session &session, double tolerance,
                       Result<float> &losses) {
    demo_result_has_name("the losses");
    demo_result_has_width(session.plan.length);
    demo_check_floats_within(losses.fetch(), trial.losses.data(), trial.losses.size(),
                             2 * tolerance);

    const Parameters &p = session.parameters;
    const Floats gradients = copy_from_device(p.gradients, p.count),
                 weights = copy_from_device(p.weights, p.count);
    const std::vector<NamedTensor> &tensors = session.plan.layout.tensors;
    for (size_t i = 0; i < tensors.size(); i++) {
        const size_t start = tensors[i].start;
        const std::string name = "the gradient of " + tensors[i].name;
        demo_result_has_name(name.c_str());
        demo_result_has_width(tensors[i].columns);
        demo_check_floats_within(&gradients[start], &trial.gradients[start], tensors[i].count(),
                                 tolerance * trial.largest[i]);
    }
    // A tenth of a gradient's error gets into its mean. The weight itself is rounded too.
    demo_result_has_name("the updated weights");
    demo_result_has_width(p.count);
    demo_check_floats_within(weights.data(), trial.updated.data(), p.count,
                             0.2 * OPTIMISER.rate * tolerance + 0x1p-22);
}

static int check_steps(const Plan &plan, int different_texts) {
    const Trial trial = make_trial(plan, different_texts);
    std::vector<const int *> texts(plan.texts);
    for (size_t i = 0; i < texts.size(); i++)
        texts[i] = trial.texts[i % trial.texts.size()].data();

    DeviceArrays lasting;
    Result<float> losses(lasting, plan.tokens());
    DeviceArrays of_step;
    std::unique_ptr<Session> session; // the last one is still needed to examine an exercise
    while (const DemoKernel *step = demo_next_kernel()) {
        // New memory for each, so that the emulator can tell what a step has failed to write.
        of_step.free_all();
        session = std::make_unique<Session>(plan, of_step);
        Job &job = session->job;
        job.optimiser = OPTIMISER;
        job.floats.logits.losses = job.bfloat16s.logits.losses = losses.on_device;
        session->put_state(trial.weights, trial.means, trial.squares);
        session->put_batch(texts);
        step->launch(&job);
        check_step(trial, *session, tolerance_for(step, job), losses);
        demo_time(&job);
    }
    return demo_finish();
}
