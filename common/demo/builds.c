#include "builds.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../display/console.h"

extern Manifest ladder_manifest __attribute__((weak));

// A program from a plain nvcc line has no manifest, and only the GPU's build.
static bool has(BuildKind kind) {
    return &ladder_manifest ? ladder_manifest.builds[kind].enter != NULL : kind == BUILD_GPU;
}

static const char *setting(const char *variable, const char *otherwise) {
    const char *value = getenv(variable);
    return value && *value ? value : otherwise;
}

static bool sanitize_from_environment(void) {
    const char *value = setting("LADDER_SANITIZE", "0");
    if (strcmp(value, "0") != 0 && strcmp(value, "1") != 0)
        console_fail(EXIT_BAD_USAGE, "LADDER_SANITIZE: '%s' is not accepted; give 0 or 1", value);
    return *value == '1';
}

static BuildKind emulated(BuildKind kind, const char *asked_by) {
    if (!has(kind))
        console_fail(EXIT_BAD_USAGE, "%s needs the emulator, and this program was built without it",
                     asked_by);
    return kind;
}

static BuildKind gpu_if_usable(bool insist) {
    const char *why_not =
        !has(BUILD_GPU) ? "this program was built without nvcc"
                        : probe_why_not(&ladder_manifest ? ladder_manifest.gpu_code : (GpuCode){0});
    if (!why_not) return BUILD_GPU;
    const BuildKind fallback = has(BUILD_CPU) ? BUILD_CPU : BUILD_SANITIZE;
    if (insist || !has(fallback))
        console_fail(EXIT_NO_GPU, "no usable GPU: %s%s", why_not,
                     has(fallback) ? "" : ", and this program was built without the emulator");
    console_note("running on the CPU emulator, because %s", why_not);
    return fallback;
}

// An option outranks the environment.
static BuildKind choose(const char *option, bool sanitize) {
    const char *device = option ? option : setting("LADDER_DEVICE", sanitize ? "cpu" : "auto");
    const bool wants_gpu = strcmp(device, "gpu") == 0, wants_cpu = strcmp(device, "cpu") == 0;
    if (!wants_gpu && !wants_cpu && strcmp(device, "auto") != 0)
        console_fail(EXIT_BAD_USAGE, "%s: '%s' is not accepted; give auto, gpu or cpu",
                     option ? "--device" : "LADDER_DEVICE", device);
    if (sanitize || sanitize_from_environment()) {
        if (wants_gpu && (option || !sanitize))
            console_fail(EXIT_BAD_USAGE, "--sanitize (LADDER_SANITIZE=1) runs on the emulator, so "
                                         "it cannot go with --device gpu");
        return emulated(BUILD_SANITIZE, "--sanitize");
    }
    return wants_cpu ? emulated(BUILD_CPU, "--device cpu") : gpu_if_usable(wants_gpu);
}

static _Noreturn void run(BuildKind kind, int argc, char **argv) {
    const Build *build = &ladder_manifest.builds[kind];
    ladder_manifest.running = kind;
    for (Constructor **constructor = build->constructors; constructor < build->constructors_end;
         constructor++)
        (*constructor)(argc, argv, environ);
    exit(build->enter(argc, argv));
}

void builds_start(int argc, char **argv) {
    if (ladder_manifest.is_example)
        run(has(BUILD_CPU) ? BUILD_CPU : has(BUILD_GPU) ? BUILD_GPU : BUILD_SANITIZE, argc, argv);
    ladder_manifest.settled = true;
    run(choose(NULL, false), argc, argv);
}

BuildKind builds_settle(const char *device, bool sanitize, int argc, char **argv) {
    if (!&ladder_manifest) return choose(device, sanitize);
    if (!ladder_manifest.settled) {
        ladder_manifest.settled = true;
        const BuildKind kind = choose(device, sanitize);
        if (kind != ladder_manifest.running) run(kind, argc, argv);
    }
    return ladder_manifest.running;
}
