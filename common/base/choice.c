#include "choice.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "console.h"

PRINTF_LIKE(3) static void explain(Choice *choice, int refusal, const char *format, ...) {
    if (choice->refusal) return; // the first reason stands
    choice->refusal = refusal;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(choice->message, sizeof choice->message, format, arguments);
    va_end(arguments);
}

static const char *setting(const char *variable, const char *otherwise) {
    const char *value = getenv(variable);
    return value && *value ? value : otherwise;
}

// "", "0" or "1".
static const char *switch_setting(Choice *choice, const char *given, const char *variable) {
    const char *value = given ? given : setting(variable, "");
    if (*value && strcmp(value, "0") != 0 && strcmp(value, "1") != 0)
        explain(choice, EXIT_BAD_USAGE, "%s: '%s' is not accepted; give 0 or 1", variable, value);
    return value;
}

static void choose_what_to_count(Choice *choice, Wish wish) {
    const char *card = wish.card ? wish.card : setting("LADDER_CARD", "");
    choice->card = *card ? card : NULL;
    choice->runs_only_sample = *switch_setting(choice, wish.sample, "LADDER_SAMPLE") == '1';
    const char *profile = wish.profile ? wish.profile : setting("LADDER_PROFILE", "0");
    choice->profile = strcmp(profile, "0") != 0 ? profile : choice->runs_only_sample ? "1" : NULL;
    const char *draw = wish.draw ? wish.draw : setting("LADDER_DRAW", "0");
    choice->draw = strcmp(draw, "0") != 0 ? draw : NULL;
}

static bool wants_sanitizer(Choice *choice, AvailableBuilds available, Wish wish) {
    const char *value = switch_setting(choice, wish.sanitize, "LADDER_SANITIZE");
    choice->may_check = !*value && available.has[BUILD_SANITIZE];
    return *value == '1';
}

static void take_emulator(Choice *choice, AvailableBuilds available, BuildKind kind,
                          const char *asked_by) {
    if (available.has[kind])
        choice->build = kind;
    else
        explain(choice, EXIT_BAD_USAGE,
                "%s needs the emulator, and this program was built without it", asked_by);
}

static void take_gpu_if_usable(Choice *choice, AvailableBuilds available, bool insist) {
    const char *why_not = available.has[BUILD_GPU] ? probe_why_not(available.gpu_code)
                          : probe_compute_capability()
                              ? "this program was built without nvcc"
                              : "this program was built without nvcc, and no GPU was found";
    if (!why_not)
        choice->build = BUILD_GPU;
    else if (choice->build == BUILD_GPU)
        explain(choice, EXIT_NO_GPU,
                "no usable GPU: %s, and this program was built without the emulator", why_not);
    else if (insist)
        explain(choice, EXIT_NO_GPU, "no usable GPU: %s", why_not);
    else
        explain(choice, 0, "running on the CPU emulator, because %s", why_not);
}

Choice choice_make(AvailableBuilds available, Wish wish) {
    Choice choice = {.build = available.has[BUILD_CPU]        ? BUILD_CPU
                              : available.has[BUILD_SANITIZE] ? BUILD_SANITIZE
                                                              : BUILD_GPU};
    const char *device = wish.device ? wish.device : setting("LADDER_DEVICE", "auto");
    const bool wants_gpu = strcmp(device, "gpu") == 0, wants_cpu = strcmp(device, "cpu") == 0;
    if (!wants_gpu && !wants_cpu && strcmp(device, "auto") != 0)
        explain(&choice, EXIT_BAD_USAGE, "%s: '%s' is not accepted; give auto, gpu or cpu",
                wish.device ? "--device" : "LADDER_DEVICE", device);

    choose_what_to_count(&choice, wish);
    choice.devices = setting("LADDER_DEVICES", NULL);
    const bool sanitizes = wants_sanitizer(&choice, available, wish);
    if (sanitizes && choice.runs_only_sample)
        explain(&choice, EXIT_BAD_USAGE,
                "--sanitize checks every thread, so it cannot go with --sample-only");
    const struct {
        bool is_wanted;
        const char *option, *variable, *given;
    } needs[] = {{sanitizes, "--sanitize", "LADDER_SANITIZE=1", wish.sanitize},
                 {choice.profile != NULL, "--profile", "LADDER_PROFILE=1", wish.profile},
                 {choice.card != NULL, "--card", "LADDER_CARD", wish.card},
                 {choice.draw != NULL, "--draw", "LADDER_DRAW", wish.draw},
                 {choice.devices != NULL, "--devices", "LADDER_DEVICES", NULL},
                 {true, NULL, NULL, NULL}},
      *need = needs;
    while (!need->is_wanted)
        need++;
    if (need->option) {
        if (wants_gpu && (wish.device || !need->given))
            explain(&choice, EXIT_BAD_USAGE,
                    "%s (%s) runs on the emulator, so it cannot go with --device gpu", need->option,
                    need->variable);
        take_emulator(&choice, available, BUILD_SANITIZE, need->option);
        if (!sanitizes && available.has[BUILD_CPU]) choice.build = BUILD_CPU;
    } else if (wants_cpu) {
        take_emulator(&choice, available, BUILD_CPU, "--device cpu");
    } else if (!choice.refusal) {
        take_gpu_if_usable(&choice, available, wants_gpu);
    }
    return choice;
}

void choice_announce(const Choice *choice) {
    if (choice->refusal) console_fail(choice->refusal, "%s", choice->message);
    if (*choice->message) console_note("%s", choice->message);
}
