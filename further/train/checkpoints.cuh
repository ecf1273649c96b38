// A run's state on the host, and how it gets to its folder and back.
#pragma once

#include <deque>

#include "request.h"
#include "setup.cuh"

extern "C" {
#include "../gpt2/files/checkpoint.h"
#include "files/saving.h"
}

static const char *const FORMAT_VERSION = "1";

struct State {
    Floats weights, means, squares;
    Floats losses; // of each step so far
};

// What must be the same for a run to go on: an option's name, and its value.
typedef std::vector<std::pair<std::string, std::string>> Recipe;

// FNV-1a, to tell one text or model from another.
template <typename Value> static std::string fingerprint_of(const std::vector<Value> &values) {
    uint64_t hash = 0xCBF29CE484222325;
    for (size_t i = 0; i < values.size() * sizeof(Value); i++)
        hash = (hash ^ reinterpret_cast<const unsigned char *>(values.data())[i]) * 0x100000001B3;
    return std::to_string(hash);
}

static Floats read_tensors(const Checkpoint *file, const Layout &layout,
                           const std::string &prefix) {
    Floats values(layout.count);
    for (const NamedTensor &t : layout.tensors)
        checkpoint_read(file, (prefix + t.name).c_str(), t.rows, t.columns, &values[t.start]);
    return values;
}

static void refuse_other_run(const Checkpoint *file, const char *folder, const Recipe &recipe) {
    if (std::string(checkpoint_note(file, "version")) != FORMAT_VERSION)
        demo_refuse("%s/%s is not from this version of train. Name another folder with --save",
                    folder, STATE_FILE);
    for (const auto &[name, value] : recipe) {
        const char *saved = checkpoint_note(file, name.c_str());
        if (value == saved) continue;
        if (name == "text" || name == "model")
            demo_refuse(
                "%s holds a run that started from another %s. Name another folder with --save",
                folder, name.c_str());
        demo_refuse("%s holds a run with --%s %s, and this one has %s. Give that to go on, or name "
                    "another folder with --save",
                    folder, name.c_str(), saved, value.c_str());
    }
}

static State load_state(const char *folder, const Layout &layout, const Recipe &recipe) {
    Checkpoint *file = checkpoint_open_file(folder, STATE_FILE);
    refuse_other_run(file, folder, recipe);
    const long steps = strtol(checkpoint_note(file, "steps"), NULL, 10);
    State state = {read_tensors(file, layout, ""), read_tensors(file, layout, "means."),
                   read_tensors(file, layout, "squares."),
                   Floats(std::clamp(steps, 1L, (long)MOST_STEPS))};
    checkpoint_read(file, "losses", 0, (int)state.losses.size(), state.losses.data());
    checkpoint_close(file);
    return state;
}

// The state goes first. If a crash leaves the model behind it, the next run saves the model again.
static void save_state(const char *folder, const State &state, const Layout &layout,
                       const Recipe &recipe, const Tokenizer *tokenizer) {
    std::deque<std::string> names;
    std::vector<SavedTensor> tensors;
    const auto list = [&](const std::string &prefix, const Floats &values) {
        for (const NamedTensor &t : layout.tensors)
            tensors.push_back(
                {names.emplace_back(prefix + t.name).c_str(), t.rows, t.columns, &values[t.start]});
    };
    list("", state.weights);
    list("means.", state.means);
    list("squares.", state.squares);
    tensors.push_back({"losses", 0, (int)state.losses.size(), state.losses.data()});

    const std::string steps = std::to_string(state.losses.size());
    std::vector<const char *> notes = {"version", FORMAT_VERSION, "steps", steps.c_str()};
    for (const auto &[name, value] : recipe)
        notes.insert(notes.end(), {name.c_str(), value.c_str()});
    notes.push_back(NULL);

    save_tensors(folder, STATE_FILE, tensors.data(), tensors.size(), notes.data());
    save_config_and_tokenizer(folder, layout.shape, tokenizer);
    save_tensors(folder, "model.safetensors", tensors.data(), layout.tensors.size(), &notes.back());
    save_plot(folder, state.losses.data(), (int)state.losses.size());
}
