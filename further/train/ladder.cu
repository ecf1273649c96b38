// Trains a GPT on a text, or checks and times the steps on a seeded model. This becomes
// build/bin/train. To learn how training works, read train.cu and then model.cuh instead.
#include "check.cuh"
#include "text.cuh"
#ifndef LADDER_EXERCISE_ONLY
#include "bfloat16.cuh"
#endif

#include "exercise.cuh" // after the steps, whose helpers it may use

static const DemoKernel kernels[] = {
    {"float", launch_float, "floats, and a kernel for each operation"},
#ifndef LADDER_EXERCISE_ONLY
    {"bfloat16", launch_bfloat16, "mixed precision, on the tensor cores", DEMO_OTHER_CEILING},
    {"layouts", launch_layouts, "the GEMM turns its factors as it reads them", DEMO_OTHER_CEILING},
    {"epilogues", launch_epilogues, "bias, residual and GELU inside the GEMM", DEMO_OTHER_CEILING},
    {"classifier", launch_classifier, "the loss and its gradient in one kernel",
     DEMO_OTHER_CEILING},
    {"tuned", launch_tuned, "the best that this GPU has for this model", DEMO_OTHER_CEILING},
#endif
    {"not-cleared", launch_not_cleared, "adds to gradients that were never cleared",
     DEMO_RACY_PITFALL},
    {"mine", launch_mine, "yours, in exercise.cuh", DEMO_EXERCISE, 0,
     "embed embed_backward normalise turn matmul_registers run_epilogue find_scores "
     "scores_to_weights mix_values "
     "add_to_gradient sum_columns sum_parts input_gradients "
     "find_d_scores mix_gradients adamw"},
    {},
};

static Request request;
static bool only_says_memory;

static const DemoOption options[] = {
    {"text", DEMO_FILE, &request.text, "train on this text"},
    {"steps", DEMO_WHOLE, &request.steps, "until there have been so many in all", 1, MOST_STEPS},
    {"rate", DEMO_REAL, &request.rate, "the learning rate, at its highest", 1e-9, 1e9},
    {"layers", DEMO_WHOLE, &request.layers, "of a new model", 1, 1000},
    {"width", DEMO_WHOLE, &request.width, "of a new model: 64 for each head", 64, MOST_WIDTH},
    {"model", DEMO_FOLDER, &request.model, "fine-tune this GPT-2, in place of a new model"},
    {"download", DEMO_FLAG, &request.may_download,
     "fine-tune the published one, fetched if need be"},
    {"save", DEMO_FOLDER, &request.save,
     "for the checkpoints (default: the text's name, and -model)"},
    {"save-every", DEMO_WHOLE, &request.save_every, "so many steps, in place of every 30 seconds",
     1, MOST_STEPS},
    {"memory", DEMO_FLAG, &only_says_memory,
     "say what the seeded model's steps allocate, and run none"},
    {},
};

static const Demo demo = {
    "train",
    "Trains a GPT on your --text. With none, checks its steps on a seeded model.",
    DEMO_TEXTS,
    12,
    0,
    kernels,
    options,
    "1x1 1x2 3x5 2x9 1x17",
    "2048x96",
    "further/train",
    LONGEST_CONTEXT,
    "16x1024"};

// The small model's sizes are awkward on purpose.
static const Shape SMALL = {2, 2, 128, 72, 259, 0, 1e-5f};
static const Shape FOR_EXERCISE = {1, 1, 64, 72, 259, 0, 1e-5f}; // smaller, for a quick verdict
static const Shape PUBLISHED = {12, 12, 768, 3072, 50257, 0, 1e-5f};

static int check_seeded_model(const DemoSettings *settings) {
    const bool is_published = settings->bench && settings->has_gpu;
    Shape s = is_published ? PUBLISHED : demo_will_run("mine") ? FOR_EXERCISE : SMALL;
    s.context = settings->width;
    reserve_for(plan_for(s, settings, demo_will_run), 12 * sizeof(float));
    s.context = settings->width; // which --bench may have halved
    const Plan plan = plan_for(s, settings, demo_will_run);
    if (only_says_memory)
        return printf("%.0f MB on the device\n", 1e-6 * (double)bytes_on_device(plan)) < 0;

    const double weights = (double)(plan.layout.in_matrices - (size_t)plan.length * s.width);
    demo_work(DEMO_FLOPS,
              6.0 * (double)plan.tokens() * (weights + (double)s.layers * s.width * plan.length),
              "a token takes three multiply-adds for each weight, and some for attention");
    // The CPU would take minutes over a whole batch of the large model.
    return check_steps(plan, is_published ? 1 : plan.texts);
}

// The last of the chosen steps, which is `tuned` unless --kernel says otherwise. The emulator has
// no tensor cores to gain by, so it takes the first.
static const DemoKernel *step_for_text(bool has_gpu) {
    const DemoKernel *step = NULL;
    for (const DemoKernel *kernel = kernels; kernel->name; kernel++)
        if (demo_will_run(kernel->name) && (has_gpu || !step)) step = kernel;
    if (!step) demo_refuse("--kernel: this GPU cannot run that step; leave the option out");
    return step;
}

int main(int argc, char **argv) {
    const DemoSettings *settings = demo_start(&demo, argc, argv);
    const Generation generation = gpu_generation();
    if (generation < AMPERE) demo_skip("bfloat16", needs(AMPERE));
    if (generation < HOPPER)
        for (const char *step : {"layouts", "epilogues", "classifier"})
            demo_skip(step, needs(HOPPER));

    const bool sizes_model = request.layers || request.width;
    if (!request.text) {
        if (request.fine_tunes() || sizes_model || request.steps || request.rate || request.save ||
            request.save_every)
            demo_refuse("that option is for training, so it goes with --text FILE");
        return check_seeded_model(settings);
    }
    if (settings->bench || only_says_memory)
        demo_refuse("--bench and --memory are for a seeded model, so they take no --text");
    if (request.fine_tunes() && sizes_model)
        demo_refuse("--layers and --width are for a new model, so they cannot go with --model or "
                    "--download");
    if (request.width % 64)
        demo_refuse("--width: %lld is not accepted; give a multiple of 64", request.width);
    return train_on_text(request, step_for_text(settings->has_gpu), settings);
}
