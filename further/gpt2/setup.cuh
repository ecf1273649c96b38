// Puts a model's weights, and the room for a run, on the GPU.
#pragma once

#include <functional>
#include <string>

#include "common/arrays.cuh"
#include "fused.cuh"

typedef std::vector<float> Floats;

// Gives the tensor of a name, with a row for each output. A vector is one row.
typedef std::function<Floats(const std::string &name, int rows, int columns)> Source;

// Finds a lasting place for some values, as bfloat16s if asked.
typedef std::function<const void *(Floats values, bool as_bfloat16)> Place;

// The names are those of the published file.
static Model build_model(Shape s, const Source &source, const Place &place, bool in_bfloat16) {
    const auto vector = [&](const std::string &name, int count) {
        return (const float *)place(source(name, 1, count), false);
    };
    const auto norm = [&](const std::string &name) {
        return Norm{vector(name + ".weight", s.width), vector(name + ".bias", s.width)};
    };
    const auto matrix = [&](const std::string &name, int rows, int columns, bool has_bias = true) {
        return Matrix{place(source(name + ".weight", rows, columns), in_bfloat16), in_bfloat16,
                      has_bias ? vector(name + ".bias", rows) : NULL, rows, columns};
    };
    Model model = {s,
                   matrix("wte", s.vocabulary, s.width, false),
                   matrix("wpe", s.context, s.width, false),
                   {},
                   norm("ln_f")};
    for (int i = 0; i < s.layers; i++) {
        const std::string h = "h." + std::to_string(i);
        model.layers.push_back({norm(h + ".ln_1"), matrix(h + ".attn.c_attn", 3 * s.width, s.width),
                                matrix(h + ".attn.c_proj", s.width, s.width), norm(h + ".ln_2"),
                                matrix(h + ".mlp.c_fc", s.hidden, s.width),
                                matrix(h + ".mlp.c_proj", s.width, s.hidden)});
    }
    return model;
}

struct Session {
    Job job = {};
    DeviceArrays lasting, of_text;

    // The caller gives the job its logits.
    Session(Shape s, const Source &source, bool in_bfloat16) {
        const Place on_device = [&](const Floats &values, bool as_bfloat16) -> const void * {
            if (!as_bfloat16) return lasting.copy_of(values);
            return lasting.copy_of(std::vector<bf16>(values.begin(), values.end()));
        };
        job.model = build_model(s, source, on_device, in_bfloat16);
        job.text = lasting.room_for<int>(s.context);
        job.device_position = lasting.room_for<int>(1);
        job.is_hopper = gpu_generation() == HOPPER;
        job.of_text = &of_text;
    }

    ~Session() {
        forget_text();
    }

    void forget_text() {
        if (job.graph) HANDLE_ERROR(cudaGraphExecDestroy(job.graph));
        job.graph = NULL;
        job.pieces = NULL;
        job.caches.clear();
        of_text.free_all();
    }

    // New memory for each text, so that the emulator can tell what a step has failed to write.
    void start_text() {
        const Shape s = job.model.shape;
        const size_t cache = (size_t)s.context * s.width;
        forget_text();
        for (int i = 0; i < s.layers; i++)
            job.caches.push_back({of_text.room_for<float>(cache), of_text.room_for<float>(cache)});
        for (float **vector : {&job.x, &job.normed, &job.mixed, &job.change})
            *vector = of_text.room_for<float>(s.width);
        job.qkv = of_text.room_for<float>(3 * (size_t)s.width);
        job.hidden = of_text.room_for<float>(s.hidden);
        job.partials = of_text.room_for<Partial>((size_t)s.heads * SPLITS);
    }

    // The next launch works on this token.
    void put_token(int position, int token) {
        job.position = position;
        job.token = token;
        HANDLE_ERROR(cudaMemcpy(&job.text[position], &token, sizeof token, cudaMemcpyHostToDevice));
        HANDLE_ERROR(
            cudaMemcpy(job.device_position, &position, sizeof position, cudaMemcpyHostToDevice));
    }
};
