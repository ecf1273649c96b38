// The start of a run: its options, its kernels and its device.
#include <stdlib.h>

#include "../display/display.h"
#include "options.h"
#include "plan.h"
#include "state.h"

const bool ladder_takes_options = true;

static const DemoKernel *added_kernels;

void demo_add_kernels(const DemoKernel *kernels) {
    added_kernels = kernels;
}

static void list_kernels(const DemoKernel *kernel) {
    for (; kernel && kernel->name; kernel++) {
        if (demo_run.kernel_count == MAX_ROWS)
            demo_refuse("an example has at most %d kernels", MAX_ROWS);
        demo_run.kernels[demo_run.kernel_count++] = kernel;
    }
}

static void refuse_dangerous_kernels(void) {
    for (int i = 0; i < demo_run.row_count && demo_run.build == BUILD_CPU; i++)
        if (has_traits(demo_run.rows[i].kernel, DEMO_RACY_PITFALL))
            demo_refuse("--kernel: '%s' is wrong on purpose, and the emulator might hide that; add "
                        "--sanitize",
                        demo_run.rows[i].kernel->name);
    for (int i = 0; i < demo_run.row_count && demo_run.build != BUILD_SANITIZE; i++)
        if (has_traits(demo_run.rows[i].kernel, DEMO_DANGEROUS_PITFALL))
            demo_refuse("--kernel: '%s' is wrong on purpose, and could hang or corrupt a GPU; add "
                        "--sanitize",
                        demo_run.rows[i].kernel->name);
}

// The whole ladder runs first, so that the learner's kernel has a rank and gives the picture.
static void put_ladder_before_exercise(void) {
    const DemoKernel *exercise = demo_run.rows[0].kernel;
    if (demo_run.row_count != 1 || !has_traits(exercise, DEMO_EXERCISE)) return;
    options_choose_ladder();
    demo_run.rows[demo_run.row_count++].kernel = exercise;
}

// After the options, so that bad usage is reported before a missing GPU is.
static BuildKind announce_build(Wish wish) {
    const AvailableBuilds gpu_alone = {.has[BUILD_GPU] = true};
    const Choice choice = &ladder_choice ? ladder_choice : choice_make(gpu_alone, wish);
    choice_announce(&choice);
    demo_run.is_profiled = choice.profile || choice.card || choice.draw;
    demo_run.runs_only_sample = choice.runs_only_sample;
    if (demo_run.is_profiled && demo_run.settings.bench)
        demo_refuse("%s, and --bench times, so they cannot go together",
                    choice.draw ? "--draw watches" : "--profile counts");
    return choice.build;
}

// Plain `ladder` puts every lesson in one table, and names the file for each one's picture.
static void join_summary(void) {
    const char *picture = getenv("LADDER_SUMMARY");
    if (!picture) return;
    demo_run.is_in_summary = demo_run.settings.json = true;
    if (draws_picture() && !display_settings.output) display_settings.output = picture;
}

const DemoSettings *demo_start_with(const Demo *demo, const DemoInstruments *instruments, int argc,
                                    char **argv) {
    DemoSettings *settings = &demo_run.settings;
    demo_run.demo = demo;
    demo_run.instruments = instruments;
    list_kernels(demo->kernels);
    list_kernels(added_kernels);
    plan_send_to_grader();
    const Wish wish = options_parse(argc, argv);
    join_summary();
    display_settings.name = demo->name;
    display_settings.unseen =
        settings->json || settings->bench ||
        (&ladder_choice && (ladder_choice.profile || ladder_choice.card || ladder_choice.draw));
    if (draws_picture()) display_prepare();

    demo_run.build = announce_build(wish);
    settings->has_gpu = demo_run.build == BUILD_GPU;
    refuse_dangerous_kernels();
    if (demo_run.build == BUILD_GPU) put_ladder_before_exercise();
    demo_run.settings.device_name = demo_run.build == BUILD_GPU ? probe_gpu_name()
                                    : demo_run.build == BUILD_CPU
                                        ? "CPU emulator"
                                        : "CPU emulator with the sanitizer";
    HANDLE_ERROR(
        cudaDeviceGetAttribute(&settings->multiprocessors, cudaDevAttrMultiProcessorCount, 0));
    return settings;
}
