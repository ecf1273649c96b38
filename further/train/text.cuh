// Trains on the user's own text: chooses the model, finds its first state, and runs the loop.
#pragma once

#include "request.h"
#include "setup.cuh"

#ifndef GPT2_READS_FILES

static int train_on_text(Request, const DemoKernel *, const DemoSettings *) {
    demo_refuse("--text needs the libraries Jansson and PCRE2, and this was built without them. "
                "Install libjansson-dev and libpcre2-dev, and build again");
}

#else

#include <string.h>

#include "loop.cuh"

extern "C" {
#include "../gpt2/files/download.h"
#include "common/base/escape.h"
#include "files/text_file.h"
}

// What a run takes on unless it is told otherwise.
struct Usual {
    const char *size;
    int steps;
    float rate;
    int sample_tokens, layers, width;
};

static Usual usual_for(const Request &request, bool has_gpu) {
    if (request.fine_tunes())
        return has_gpu ? Usual{"4x256", 200, 1e-4f, 60, 0, 0} : Usual{"1x32", 4, 3e-4f, 2, 0, 0};
    return has_gpu ? Usual{"32x256", 1000, 1e-3f, 400, 6, 384}
                   : Usual{"4x32", 400, 2e-3f, 160, 2, 64};
}

// notes.txt is saved in notes-model, in the current folder.
static std::string folder_named_for(const std::string &path) {
    const std::string name = path.substr(path.rfind('/') + 1);
    return name.substr(0, name.rfind('.')) + "-model";
}

// As GPT-2 started: gains of 1, biases of 0, and weights with a deviation of 0.02 at its width of
// 768. Those that add to the residual stream are smaller, so that it does not grow with the layers.
static Floats starting_weights(const Layout &layout) {
    Floats weights(layout.count);
    for (const NamedTensor &tensor : layout.tensors) {
        const auto has = [&](const char *part) {
            return tensor.name.find(part) != std::string::npos;
        };
        float deviation = 0.02f * sqrtf(768.0f / layout.shape.width);
        if (has("c_proj")) deviation /= sqrtf(2.0f * layout.shape.layers);
        const Floats values = tensor.rows
                                  ? random_array<float>(tensor.count(), sqrtf(3) * deviation)
                                  : Floats(tensor.count(), has(".weight") ? 1 : 0);
        std::copy(values.begin(), values.end(), &weights[tensor.start]);
    }
    return weights;
}

static std::vector<int> tokens_of_file(const char *path, const char *text,
                                       const Tokenizer *tokenizer, int length) {
    console_progress("reading %s", path);
    std::vector<int> tokens(strlen(text));
    tokens.resize(tokenizer_encode(tokenizer, text, tokens.data()));
    if (tokens.size() <= (size_t)length)
        demo_refuse("%s is too short: it has %zu tokens, and each text of a batch takes %d. Give a "
                    "longer file, or a shorter length with --size BATCHxLENGTH",
                    path, tokens.size(), length + 1);
    return tokens;
}

static Recipe recipe_of(const Request &request, const Plan &plan, uint64_t seed,
                        const std::vector<int> &text, const Floats &first_weights) {
    char rate[32];
    snprintf(rate, sizeof rate, "%g", request.rate);
    using std::to_string;
    return {{"model", request.fine_tunes() ? fingerprint_of(first_weights) : "none"},
            {"text", fingerprint_of(text)},
            {"layers", to_string(plan.layout.shape.layers)},
            {"width", to_string(plan.layout.shape.width)},
            {"size", to_string(plan.texts) + "x" + to_string(plan.length)},
            {"rate", rate},
            {"seed", to_string(seed)}};
}

static void print_result(const Loop &loop, const std::string &sample, bool as_json) {
    if (!as_json) {
        printf("\nA sample:\n\n");
        escape_write(stdout, AS_LINES, sample.c_str());
        printf("\n\n");
        fflush(stdout);
        return console_note("the model is in %s, with a plot of its loss in loss.svg",
                            loop.request.save);
    }
    printf("{\"example\": \"train\", \"kernel\": \"%s\", \"new_steps\": %zu, \"tokens_per_s\": "
           "%.0f, \"losses\": [",
           loop.step->name, loop.new_steps, loop.tokens_a_second());
    for (size_t i = 0; i < loop.state.losses.size(); i++)
        printf("%s%.9g", i ? ", " : "", loop.state.losses[i]);
    printf("], \"sample\": ");
    escape_write(stdout, AS_EXACT_JSON, sample.c_str());
    printf("}\n");
}

// The model that a run starts from: a published one, or a new one whose tokens are bytes.
struct Origin {
    Checkpoint *file = NULL;
    Shape shape;
    Tokenizer *tokenizer;

    Origin(const Request &request, const Usual &usual) {
        if (request.fine_tunes()) {
            const char *folder = request.model ? request.model : cached_model(true);
            file = checkpoint_open(folder);
            shape = checkpoint_shape(file);
            tokenizer = tokenizer_open(folder, shape.vocabulary);
        } else {
            const int width = request.width ? (int)request.width : usual.width;
            shape = {request.layers ? (int)request.layers : usual.layers,
                     width / 64,
                     width,
                     4 * width,
                     TOKENS_OF_BYTES,
                     0,
                     1e-5f};
            tokenizer = tokenizer_of_bytes();
        }
    }

    Origin(const Origin &) = delete;

    ~Origin() {
        if (file) checkpoint_close(file);
        tokenizer_close(tokenizer);
    }
};

static const DemoKernel *chosen_step;

static Plan plan_of_run(Shape s, const Usual &usual, const DemoSettings *settings) {
    demo_default_size(usual.size);
    if (s.context && settings->width > s.context)
        demo_refuse("--size: a length of %d is more than this model's context of %d",
                    settings->width, s.context);
    if (!s.context) s.context = settings->width;
    const Plan plan = plan_for(
        s, settings, [](const char *name) { return strcmp(name, chosen_step->name) == 0; });
    if (plan.needs.bfloat16s && !can_use_bfloat16(s, plan.generation))
        demo_refuse("--kernel: `%s` needs heads that are 64 wide; leave the option out",
                    chosen_step->name);
    reserve_for(plan, 5 * sizeof(float));
    return plan;
}

static int train_on_text(Request request, const DemoKernel *step, const DemoSettings *settings) {
    const Usual usual = usual_for(request, settings->has_gpu);
    const std::string folder = folder_named_for(request.text);
    if (!request.save) request.save = folder.c_str();
    if (!request.steps) request.steps = usual.steps;
    if (!request.rate) request.rate = usual.rate;
    chosen_step = step;
    char *words = read_text_file(request.text); // so that a bad one is refused before any download

    const Origin origin(request, usual);
    const Plan plan = plan_of_run(origin.shape, usual, settings);
    const Layout &layout = plan.layout;
    const std::vector<int> text =
        tokens_of_file(request.text, words, origin.tokenizer, plan.length);
    free(words);
    State state = {origin.file ? read_tensors(origin.file, layout, "") : starting_weights(layout),
                   Floats(layout.count),
                   Floats(layout.count),
                   {}};
    const Recipe recipe = recipe_of(request, plan, settings->seed, text, state.weights);
    if (claim_folder(request.save)) state = {}, state = load_state(request.save, layout, recipe);

    console_note(
        "%zu tokens of text, %.3g million parameters, and %dx%d tokens a step, by `%s` on %s",
        text.size(), 1e-6 * (double)layout.count, plan.texts, plan.length, step->name,
        settings->device_name);
    if (!state.losses.empty())
        console_note("%s is at step %zu%s", request.save, state.losses.size(),
                     state.losses.size() < (size_t)request.steps ? ", so this goes on from there"
                                                                 : ". For more, raise --steps");
    DeviceArrays device;
    Session session(plan, device);
    session.put_state(state.weights, state.means, state.squares);
    Loop loop = {session, step,   text,  origin.tokenizer,
                 request, recipe, state, settings->json ? stderr : stdout};
    loop.run();

    std::string sample;
    for (const int token : sample_after({text[0]}, usual.sample_tokens, session))
        sample += tokenizer_decode(origin.tokenizer, token);
    print_result(loop, sample, settings->json);
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}

#endif
