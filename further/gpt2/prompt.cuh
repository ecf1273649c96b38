// Continues a text with the real GPT-2: run a token, take the likeliest next one, and run that.
#pragma once

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include <algorithm>

#include "persistent.cuh"
#include "setup.cuh"

struct Request {
    const char *prompt = NULL, *folder = NULL, *logits_path = NULL;
    long long tokens = -1; // not given
    bool may_download = false;
};

#ifndef GPT2_READS_FILES

static int continue_prompt(const Request &, const DemoKernel *, const DemoSettings *) {
    demo_refuse("--prompt needs the libraries Jansson and PCRE2, and this was built without them. "
                "Install libjansson-dev and libpcre2-dev, and build again");
}

#else

extern "C" {
#include "common/base/console.h"
#include "common/base/escape.h"
#include "common/base/whole_file.h"
#include "files/checkpoint.h"
#include "files/download.h"
#include "files/tokenizer.h"
}

enum { USUAL_TOKENS = 20, SECONDS_BETWEEN_LINES = 10 };

static std::vector<int> tokens_of_prompt(const Tokenizer *tokenizer, const char *prompt, Shape s) {
    std::vector<int> text(strlen(prompt));
    text.resize(tokenizer_encode(tokenizer, prompt, text.data()));
    if (text.empty()) demo_refuse("--prompt: it is empty; give some text to continue");
    if (text.size() > (size_t)s.context)
        demo_refuse("--prompt: it has %zu tokens, and the model's context holds %d", text.size(),
                    s.context);
    return text;
}

// The file keeps a layer's matrices with a row for each input, so those are turned over.
static Floats tensor_in(const Checkpoint *checkpoint, const std::string &name, int rows,
                        int columns) {
    Floats stored((size_t)rows * columns);
    if (rows == 1 || name[0] != 'h') {
        checkpoint_read(checkpoint, name.c_str(), rows == 1 ? 0 : rows, columns, stored.data());
        return stored;
    }
    checkpoint_read(checkpoint, name.c_str(), columns, rows, stored.data());
    Floats values(stored.size());
    for (size_t i = 0; i < stored.size(); i++)
        values[i % rows * columns + i / rows] = stored[i];
    return values;
}

static void save_logits(const Floats &logits, const char *path) {
    FILE *file = fopen(path, "w");
    for (size_t i = 0; file && i < logits.size(); i++)
        fprintf(file, "%.9g\n", logits[i]);
    if (!file || fclose(file) != 0) demo_refuse("cannot write %s: %s", path, strerror(errno));
}

static void refuse_if_part_of_model(const char *path, const char *folder) {
    for (const char *name :
         {"config.json", "tokenizer.json", "vocab.json", "merges.txt", "model.safetensors"})
        if (is_same_file(path, (std::string(folder) + "/" + name).c_str()))
            demo_refuse("--logits: %s is part of the model, and would be lost. Name another file",
                        path);
}

static void print_tokens(const char *name, const int *tokens, size_t count) {
    printf(", \"%s\": [", name);
    for (size_t i = 0; i < count; i++)
        printf("%s%d", i ? ", " : "", tokens[i]);
    printf("]");
}

static void print_json(const std::vector<int> &text, size_t given, const std::string &words,
                       const char *step) {
    printf("{\"example\": \"gpt2\", \"kernel\": \"%s\"", step);
    print_tokens("prompt_tokens", text.data(), given);
    print_tokens("new_tokens", text.data() + given, text.size() - given);
    printf(", \"text\": ");
    escape_write(stdout, AS_EXACT_JSON, words.c_str());
    printf("}\n");
}

// Runs all of the prompt but its last token. On the emulator a long one takes minutes.
static void read_prompt(Session &session, const DemoKernel *step, const std::vector<int> &text) {
    double last_line = console_seconds();
    for (size_t position = 0; position + 1 < text.size(); position++) {
        console_progress("reading the prompt: token %zu of %zu", position + 1, text.size());
        if (!isatty(STDERR_FILENO) && console_seconds() > last_line + SECONDS_BETWEEN_LINES) {
            console_note("reading the prompt: token %zu of %zu", position + 1, text.size());
            last_line = console_seconds();
        }
        session.put_token((int)position, text[position]);
        step->launch(&session.job);
    }
    console_progress_done();
}

// Adds tokens to the text until it has `length`, or the model ends it, and shows each to `show`.
// Returns how many tokens of the text have been run.
static size_t generate(Session &session, const DemoKernel *step, std::vector<int> &text,
                       size_t length, const char *logits_path,
                       const std::function<bool(int)> &show) {
    Job &job = session.job;
    Floats logits(job.model.shape.vocabulary);
    const size_t given = text.size();
    size_t position = given - 1;
    while (position < std::max(given, length - 1)) {
        session.put_token((int)position, text[position]);
        step->launch(&job);
        HANDLE_ERROR(cudaMemcpy(logits.data(), job.logits, logits.size() * sizeof(float),
                                cudaMemcpyDeviceToHost));
        if (++position == given && logits_path) save_logits(logits, logits_path);
        if (position == length) break;
        text.push_back((int)(std::max_element(logits.begin(), logits.end()) - logits.begin()));
        if (!show(text.back())) break;
    }
    return position;
}

static int continue_prompt(const Request &request, const DemoKernel *step,
                           const DemoSettings *settings) {
    const char *folder = request.folder ? request.folder : cached_model(request.may_download);
    if (request.logits_path) refuse_if_part_of_model(request.logits_path, folder);
    Checkpoint *checkpoint = checkpoint_open(folder);
    const Shape s = checkpoint_shape(checkpoint);
    for (const auto one_kernel : {launch_persistent, launch_clusters, launch_paced})
        if (step->launch == one_kernel && !persistent::can_run(s))
            demo_refuse("--kernel: `%s` cannot run here, since %s", step->name, persistent::LIMITS);
    Tokenizer *tokenizer = tokenizer_open(folder, s.vocabulary);
    std::vector<int> text = tokens_of_prompt(tokenizer, request.prompt, s);

    // The last new token is never run, so it needs no place in the context.
    const size_t given = text.size();
    const size_t wanted = given + (request.tokens < 0 ? (long long)USUAL_TOKENS : request.tokens);
    const size_t length = std::min(wanted, (size_t)s.context + 1);

    const Source from_file = [&](const std::string &name, int rows, int columns) {
        return tensor_in(checkpoint, name, rows, columns);
    };
    Session session(s, from_file, false);
    checkpoint_close(checkpoint);

    std::string words;
    const auto write = [&](const char *piece) {
        words += piece;
        if (!settings->json) fputs(piece, stdout);
        fflush(stdout);
    };
    const bool runs = length > given || request.logits_path;
    session.job.logits = session.lasting.room_for<float>(s.vocabulary);
    session.start_text();
    const double started = console_seconds();
    if (runs) read_prompt(session, step, text);
    write(request.prompt);
    if (runs) {
        const size_t tokens_run =
            generate(session, step, text, length, request.logits_path, [&](int token) {
                if (tokenizer_is_end(tokenizer, token)) return false;
                write(tokenizer_decode(tokenizer, token));
                return true;
            });
        if (!settings->json) printf("\n");
        fflush(stdout);
        fprintf(stderr, "gpt2: %zu tokens given and %zu new, at %.3g ms each, by `%s` on %s%s\n",
                given, text.size() - given,
                1e3 * (console_seconds() - started) / (double)tokens_run, step->name,
                settings->device_name,
                text.size() > (size_t)s.context ? ". The context is full" : "");
    } else if (!settings->json) {
        printf("\n");
    }
    if (settings->json) print_json(text, given, words, step->name);
    tokenizer_close(tokenizer);
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}

#endif
