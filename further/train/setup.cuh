// Finds room on the GPU for a model, and puts its weights and its batches there.
#pragma once

#include <algorithm>
#include <numeric>

#include "common/arrays.cuh"
#include "model.cuh"

typedef std::vector<float> Floats;

// Stands in for DeviceArrays, to learn what a model would take before any of it is allocated.
struct Tally {
    size_t bytes = 0;

    template <typename Value> Value *room_for(size_t count) {
        bytes += count * sizeof(Value);
        return NULL;
    }
};

// What the chosen steps need.
struct Needs {
    bool floats, bfloat16s, turned_copies;

    Needs(Shape s, Generation generation, bool (*will_run)(const char *step)) {
        const bool is_tuned_in_bfloat16 = will_run("tuned") && can_use_bfloat16(s, generation);
        turned_copies = will_run("bfloat16") || (is_tuned_in_bfloat16 && generation < HOPPER);
        bfloat16s = turned_copies || is_tuned_in_bfloat16 || will_run("layouts") ||
                    will_run("epilogues") || will_run("classifier");
        floats = will_run("float") || will_run("not-cleared") || will_run("mine") ||
                 (will_run("tuned") && !is_tuned_in_bfloat16);
    }
};

struct Plan {
    Layout layout;
    int texts, length, multiprocessors;
    Generation generation;
    Needs needs;

    size_t tokens() const {
        return (size_t)texts * length;
    }

    size_t widest() const {
        return max(3 * layout.shape.width, layout.shape.hidden);
    }
};

template <typename Value, typename Memory>
static Workshop<Value> make_workshop(const Plan &plan, bool turns_copies, Memory &memory) {
    const size_t width = plan.layout.shape.width, tokens = blocks_for(plan.tokens(), 8) * (size_t)8;
    const size_t longest = max(plan.widest(), (size_t)plan.layout.padded_vocabulary);
    const auto copy = [&](size_t count) {
        return turns_copies ? memory.template room_for<Value>(count) : NULL;
    };
    const size_t parts = plan.widest() * max((size_t)backward::MOST_PARTS, 8 * width);
    return {{},
            plan.generation,
            plan.multiprocessors,
            copy(longest * tokens),
            copy(max(plan.widest() * tokens, longest * width)),
            copy(longest * width),
            memory.template room_for<float>(parts),
            parts};
}

template <typename Value, typename Memory>
static Model<Value> make_model(const Plan &plan, Parameters parameters, Batch batch, float *losses,
                               Memory &memory) {
    constexpr bool IN_FLOATS = sizeof(Value) == sizeof(float);
    const Shape s = plan.layout.shape;
    const size_t tokens = plan.tokens(), queries = tokens * s.heads;
    const auto rows_of = [&](size_t columns) {
        return memory.template room_for<Value>(tokens * columns);
    };
    const auto floats = [&](size_t count) { return memory.template room_for<float>(count); };
    const auto normed = [&] {
        return Normed<Value>{rows_of(s.width), rows_of(s.width),
                             memory.template room_for<Moments>(tokens)};
    };
    Model<Value> m = {};
    m.layout = &plan.layout;
    m.parameters = parameters;
    m.batch = batch;
    m.workshop = make_workshop<Value>(plan, IN_FLOATS || plan.needs.turned_copies, memory);
    for (int i = 0; i < s.layers; i++)
        m.kept.push_back({normed(), normed(), rows_of(3 * s.width), rows_of(s.width),
                          rows_of(s.hidden), rows_of(s.hidden), floats(queries)});
    m.before_logits = normed();
    const int pitch = plan.layout.padded_vocabulary;
    m.logits = {rows_of(pitch), (int)tokens, s.vocabulary,  pitch,
                batch.targets,  losses,      floats(tokens)};
    m.dx = rows_of(s.width), m.d_normed = rows_of(s.width), m.d_mixed = rows_of(s.width);
    m.d_qkv = rows_of(3 * s.width);
    if (IN_FLOATS) {
        m.weights_of_keys = floats(queries * plan.length),
        m.d_scores = floats(queries * plan.length);
    } else {
        const attention::Sizes heads = attention_sizes(m);
        m.summaries = memory.template room_for<attention_backward::Summary>(
            (size_t)heads.heads * attention_backward::padded_length(heads));
    }
    return m;
}

// All that a run has on the GPU.
struct Session {
    const Plan &plan;
    Parameters parameters = {};
    Batch batch = {};
    float *losses = NULL;
    Job job = {};

    template <typename Memory> Session(const Plan &of_run, Memory &memory) : plan(of_run) {
        const size_t count = plan.layout.count;
        const auto floats = [&] { return memory.template room_for<float>(count); };
        const auto ints = [&](size_t length) { return memory.template room_for<int>(length); };
        parameters = {count,
                      plan.layout.in_matrices,
                      floats(),
                      floats(),
                      floats(),
                      floats(),
                      plan.needs.bfloat16s ? memory.template room_for<bf16>(count) : NULL};
        batch = {plan.texts,          plan.length,         ints(plan.tokens()),
                 ints(plan.tokens()), ints(plan.tokens()), ints(plan.layout.shape.vocabulary + 1)};
        losses = memory.template room_for<float>(plan.tokens());
        if (plan.needs.floats)
            job.floats = make_model<float>(plan, parameters, batch, losses, memory);
        if (plan.needs.bfloat16s)
            job.bfloat16s = make_model<bf16>(plan, parameters, batch, losses, memory);
    }

    void put_state(const Floats &weights, const Floats &means, const Floats &squares) const {
        copy_to_device(parameters.weights, weights);
        copy_to_device(parameters.means, means);
        copy_to_device(parameters.squares, squares);
        if (parameters.rounded)
            round_weights<<<blocks_for_eights(parameters.count), THREADS>>>(parameters);
        HANDLE_ERROR(cudaGetLastError());
    }

    // Each text has one token more than the batch's length, to be its last target.
    void put_batch(const std::vector<const int *> &texts) const {
        std::vector<int> tokens, targets, starts(plan.layout.shape.vocabulary + 1),
            places(plan.tokens());
        for (const int *text : texts) {
            tokens.insert(tokens.end(), text, text + plan.length);
            targets.insert(targets.end(), text + 1, text + 1 + plan.length);
        }
        for (const int token : tokens) // a counting sort
            starts[token]++;
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (int place = (int)tokens.size() - 1; place >= 0; place--)
            places[--starts[tokens[place]]] = place;
        copy_to_device(batch.tokens, tokens);
        copy_to_device(batch.targets, targets);
        copy_to_device(batch.places, places);
        copy_to_device(batch.starts, starts);
    }
};

static Plan plan_for(Shape s, const DemoSettings *settings, bool (*will_run)(const char *step)) {
    const Generation generation = gpu_generation();
    return {Layout(s),       settings->height,
            settings->width, settings->multiprocessors,
            generation,      Needs(s, generation, will_run)};
}

static size_t bytes_on_device(const Plan &plan) {
    Tally tally;
    const Session unused(plan, tally);
    return tally.bytes;
}

// Refuses a model or a batch that does not fit, before any of it is allocated.
static void reserve_for(const Plan &plan, size_t host_bytes_for_a_parameter) {
    const auto each = [&](size_t bytes) { return (bytes + plan.tokens() - 1) / plan.tokens(); };
    demo_reserve(each(host_bytes_for_a_parameter * plan.layout.count), each(bytes_on_device(plan)));
}
