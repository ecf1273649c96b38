// The training loop: take a batch, take a step, report, and now and then save. Then a sample.
#pragma once

#include <signal.h>
#include <unistd.h>

#include "checkpoints.cuh"

extern "C" {
#include "common/base/console.h"
}

enum { WARM_UP_STEPS = 30, SECONDS_BETWEEN_LINES = 10, SECONDS_BETWEEN_SAVES = 30 };

// Apart from the indices that gave the starting weights.
static const uint64_t RANDOM_FOR_BATCHES = 1ull << 40, RANDOM_FOR_SAMPLES = 1ull << 41;

static volatile sig_atomic_t stopping_signal;

// The first Ctrl-C lets the step end and be saved. A second ends the program at once.
static void stop_at_next_step() {
    struct sigaction action = {};
    action.sa_handler = [](int number) { stopping_signal = number; };
    action.sa_flags = SA_RESETHAND | SA_RESTART;
    for (const int number : {SIGINT, SIGTERM})
        sigaction(number, &action, NULL);
}

// The rate rises at first, while AdamW's means are still rough, and then falls slowly. It does not
// depend on the number of steps, so a finished run can be given more.
static float rate_at(int step, float highest) {
    const float time = (float)step / WARM_UP_STEPS;
    return highest * fminf(time, 1 / sqrtf(time));
}

struct Loop {
    Session &session;
    const DemoKernel *step;
    const std::vector<int> &text;
    const Tokenizer *tokenizer;
    const Request &request;
    const Recipe &recipe;
    State &state;
    FILE *progress;
    size_t saved_steps = state.losses.size(), new_steps = 0;
    double seconds_in_steps = 0, next_save = console_seconds() + SECONDS_BETWEEN_SAVES,
           next_line = 0;

    double tokens_a_second() const {
        return new_steps ? (double)(new_steps * session.plan.tokens()) / seconds_in_steps : 0;
    }

    // A batch depends only on the seed and the step, so a run that goes on gets the same ones.
    float take_next_step() {
        const Plan &plan = session.plan;
        const size_t done = state.losses.size();
        std::vector<const int *> texts(plan.texts);
        for (size_t i = 0; i < texts.size(); i++)
            texts[i] = &text[demo_random_bits(RANDOM_FOR_BATCHES + done * texts.size() + i) %
                             (text.size() - plan.length)];
        session.put_batch(texts);
        session.job.optimiser = {(int)done + 1, rate_at((int)done + 1, request.rate)};
        step->launch(&session.job);
        const Floats losses = copy_from_device(session.losses, plan.tokens());
        return (float)(std::accumulate(losses.begin(), losses.end(), 0.0) / (double)losses.size());
    }

    [[noreturn]] void give_up(const char *what, size_t at_step) const {
        const std::string kept =
            saved_steps ? "The checkpoint of step " + std::to_string(saved_steps) + " is unharmed"
                        : "Nothing was saved";
        console_fail(EXIT_FAILURE,
                     "%s became NaN or infinite at step %zu, so the run has stopped. %s. The usual "
                     "cause is too high a --rate, which is %g",
                     what, at_step, kept.c_str(), request.rate);
    }

    Floats finite_copy_of(const float *values) {
        Floats copy = copy_from_device(values, session.parameters.count);
        if (!std::all_of(copy.begin(), copy.end(),
                         [](float value) { return std::isfinite(value); }))
            give_up("a weight or its gradient", state.losses.size());
        return copy;
    }

    void save() {
        const double start = console_seconds();
        const Parameters &p = session.parameters;
        console_progress("saving step %zu", state.losses.size());
        state.weights = finite_copy_of(p.weights);
        state.means = finite_copy_of(p.means);
        state.squares = finite_copy_of(p.squares);
        save_state(request.save, state, session.plan.layout, recipe, tokenizer);
        saved_steps = state.losses.size();
        // A large model is saved less often, so that saving takes at most a tenth of the time.
        next_save =
            console_seconds() + fmax(SECONDS_BETWEEN_SAVES, 10 * (console_seconds() - start));
    }

    void report() {
        const size_t done = state.losses.size(), steps = request.steps;
        char line[100];
        snprintf(line, sizeof line, "step %zu of %zu: loss %.3f, %.0f tokens/s", done, steps,
                 state.losses.back(), tokens_a_second());
        if (console_seconds() < next_line && done % blocks_for(steps, 10) != 0 && done != steps)
            return console_progress("%s", line);
        console_progress_done();
        fprintf(progress, "%s\n", line);
        fflush(progress);
        next_line = console_seconds() + SECONDS_BETWEEN_LINES;
    }

    void run() {
        stop_at_next_step();
        while (state.losses.size() < (size_t)request.steps && !stopping_signal) {
            const double start = console_seconds();
            const float loss = take_next_step();
            if (!std::isfinite(loss)) give_up("the loss", state.losses.size() + 1);
            state.losses.push_back(loss);
            seconds_in_steps += console_seconds() - start, new_steps++;
            report();
            const bool is_due = request.save_every ? state.losses.size() % request.save_every == 0
                                                   : console_seconds() > next_save;
            if (is_due && state.losses.size() < (size_t)request.steps) save();
        }
        if (!state.losses.empty()) save();
        console_progress_done();
        if (!stopping_signal) return;
        console_note("stopped at step %zu. The same command goes on from there", saved_steps);
        raise(stopping_signal);
    }
};

// The logits of the token that follows these, by the same forward pass, with a batch of one text.
template <typename Value>
static Floats next_logits(Model<Value> m, const std::vector<int> &tokens) {
    m.batch.texts = 1, m.batch.length = (int)tokens.size();
    copy_to_device(m.batch.tokens, tokens);
    forward_pass(m);
    const auto last = copy_from_device(&m.logits.values[(tokens.size() - 1) * m.logits.pitch],
                                       m.logits.vocabulary);
    return Floats(last.begin(), last.end());
}

// Draws each next token by its probability, with the likelier ones favoured a little.
static std::vector<int> sample_after(std::vector<int> tokens, size_t count,
                                     const Session &session) {
    const float TEMPERATURE = 0.8f;
    const Job &job = session.job;
    for (size_t i = 0; i < count && !stopping_signal; i++) {
        console_progress("writing a sample: token %zu of %zu", i + 1, count);
        const std::vector<int> seen(tokens.end() -
                                        (ptrdiff_t)min(tokens.size(), (size_t)session.plan.length),
                                    tokens.end());
        Floats totals =
            job.floats.layout ? next_logits(job.floats, seen) : next_logits(job.bfloat16s, seen);
        const float largest = *std::max_element(totals.begin(), totals.end());
        float sum = 0;
        for (float &total : totals)
            total = sum += expf((total - largest) / TEMPERATURE);
        const float drawn = sum * demo_random_float(RANDOM_FOR_SAMPLES + i);
        tokens.push_back(
            (int)(std::upper_bound(totals.begin(), totals.end() - 1, drawn) - totals.begin()));
    }
    console_progress_done();
    return tokens;
}
