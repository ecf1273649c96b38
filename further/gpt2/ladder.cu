// Continues a prompt, or checks and times the steps on a seeded model. This becomes build/bin/gpt2.
// To learn how the model works, read kernels.cuh instead.
#include <deque>

#include "kernels.cuh"
#include "prompt.cuh"
#include "reference.cuh"
#include "tuned.cuh"

#include "exercise.cuh" // after the steps, whose helpers it may use

static const DemoKernel kernels[] = {
    {"recompute", launch_recompute, "a kernel for each operation, on the whole text again"},
    {"cached", launch_cached, "keeps the earlier keys and values"},
    {"fused", launch_fused, "five kernels to a layer, with wide loads"},
    {"graph", launch_graph, "one call replays all the launches"},
    {"dependent", launch_dependent, "each kernel starts early, and loads its weights"},
    {"persistent", launch_persistent, "one kernel for the whole token"},
    {"clusters", launch_clusters, "a head's blocks write to each other's shared memory"},
    {"paced", launch_paced, "asks for weights while no block is waiting for the L2 cache"},
    {"tuned", launch_tuned, "the best that this GPU has for this model"},
    {"late-cache", launch_late_cache, "stores each key and value one place too far on",
     DEMO_RACY_PITFALL},
    {"mine", launch_mine, "yours, in exercise.cuh", DEMO_EXERCISE, 0,
     "embed layer_norm linear remember attend add gelu"},
    {},
};

static Request request;

static const DemoOption options[] = {
    {"prompt", DEMO_TEXT, &request.prompt, "continue this text with the real GPT-2"},
    {"tokens", DEMO_WHOLE, &request.tokens, "by so many tokens (default 20)", 0, LONGEST_CONTEXT},
    {"model", DEMO_FOLDER, &request.folder, "of its published files, if not those in your cache"},
    {"download", DEMO_FLAG, &request.may_download, "fetch them to your cache without asking"},
    {"logits", DEMO_FILE, &request.logits_path, "save the logits that follow the prompt"},
    {},
};

// The small model's sizes are awkward on purpose.
static const Shape SMALL = {2, 2, 112, 272, 203, 1024, 1e-5f};
static const Shape PUBLISHED = {12, 12, 768, 3072, 50257, 1024, 1e-5f};

static const Demo demo = {
    "gpt2",
    "Continues a prompt with GPT-2. With none, checks its steps on a seeded model.",
    DEMO_TOKENS,
    12,
    256,
    kernels,
    options,
    "1 2 3 4 7",
    "1024",
    "further/gpt2",
    (size_t)PUBLISHED.context};

// Weights that a bfloat16 holds exactly, of a size that keeps a row's sum as large as its inputs.
static Source seeded_source() {
    return [next_index = size_t(0)](const std::string &name, int rows, int columns) mutable {
        const bool is_gain = rows == 1 && name.find(".weight") != std::string::npos;
        const float middle = is_gain ? 1 : 0, spread = rows == 1 ? 0.25f : sqrtf(3.0f / columns);
        const size_t first = next_index;
        Floats values((size_t)rows * columns);
#pragma omp parallel for
        for (size_t i = 0; i < values.size(); i++)
            values[i] = __bfloat162float(
                __float2bfloat16(middle + spread * (2 * demo_random_float(first + i) - 1)));
        next_index += values.size();
        return values;
    };
}

static Reference seeded_reference(Shape s, const std::vector<int> &text) {
    std::deque<Floats> kept;
    const Place on_host = [&](Floats values, bool) {
        return kept.emplace_back(std::move(values)).data();
    };
    return run_on_cpu(build_model(s, seeded_source(), on_host, false), text);
}

// Gives the caches the CPU's keys and values for the first tokens.
static void fill_caches(Job &job, const Reference &reference, int tokens) {
    const size_t width = job.model.shape.width, row = width * sizeof(float);
    for (size_t i = 0; tokens > 0 && i < job.caches.size(); i++) {
        HANDLE_ERROR(cudaMemcpy2D(job.caches[i].keys, row, &reference.qkv[i][width], 3 * row, row,
                                  tokens, cudaMemcpyHostToDevice));
        HANDLE_ERROR(cudaMemcpy2D(job.caches[i].values, row, &reference.qkv[i][2 * width], 3 * row,
                                  row, tokens, cudaMemcpyHostToDevice));
    }
}

static int check_steps(const DemoSettings *settings) {
    const Shape s = settings->bench ? PUBLISHED : SMALL;
    if (gpu_generation() == HOPPER && !persistent::can_run(s))
        for (const char *step : {"persistent", "clusters", "paced"})
            demo_skip(step, persistent::LIMITS);
    const size_t cache_row = 2 * sizeof(float) * s.layers * s.width;
    demo_reserve(2 * cache_row, cache_row);
    const int length = (int)settings->count;
    const double weights =
        (double)s.width * (s.layers * (4.0 * s.width + 2.0 * s.hidden) + s.vocabulary);
    demo_work(DEMO_BYTES, sizeof(bf16) * weights + (double)cache_row * length,
              "a token reads every weight, and the cache, once");

    std::vector<int> text(length);
    for (int i = 0; i < length; i++)
        text[i] = (int)(demo_random_bits(i) % s.vocabulary);
    const Reference reference = seeded_reference(s, text);

    Session session(s, seeded_source(), true);
    Job &job = session.job;
    Floats logits(s.vocabulary);
    const size_t bytes = logits.size() * sizeof(float);
    job.logits = (float *)demo_watch_output(session.lasting.room_for<char>(demo_with_guards(bytes)),
                                            logits.data(), bytes);

    // A step takes the last two tokens, so that the second needs what the first left in the cache.
    while (const DemoKernel *kernel = demo_next_kernel()) {
        const int known = max(length - (kernel->launch == launch_recompute ? 1 : 2), 0);
        session.start_text();
        fill_caches(job, reference, kernel->launch == launch_recompute ? 0 : known);
        for (int position = 0; position < length; position++) {
            session.put_token(position, text[position]);
            if (position >= known) kernel->launch(&job);
        }
        HANDLE_ERROR(cudaMemcpy(logits.data(), job.logits, bytes, cudaMemcpyDeviceToHost));
        demo_check_floats_within(logits.data(), reference.logits.data(), logits.size(),
                                 tolerance_for(s));
        demo_time(&job);
    }
    return demo_finish();
}

int main(int argc, char **argv) {
    const DemoSettings *settings = demo_start(&demo, argc, argv);
    if (gpu_generation() < HOPPER)
        for (const char *step : {"dependent", "persistent", "clusters", "paced"})
            demo_skip(step, needs(HOPPER));
    if (!request.prompt) {
        if (request.folder || request.may_download || request.logits_path || request.tokens >= 0)
            demo_refuse("--model, --download, --tokens and --logits go with --prompt");
        return check_steps(settings);
    }
    if (settings->bench) demo_refuse("--bench times a seeded model, so it takes no --prompt");

    // The last of the chosen steps, which is `tuned` unless --kernel says otherwise.
    const DemoKernel *step = NULL;
    for (const DemoKernel *kernel = kernels; kernel->name; kernel++)
        if (demo_will_run(kernel->name)) step = kernel;
    if (!step) demo_refuse("--kernel: that step cannot run here, since %s", needs(HOPPER));
    return continue_prompt(request, step, settings);
}
