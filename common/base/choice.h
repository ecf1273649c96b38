// Where a program runs: on the GPU, or on the emulator with more or fewer checks.
#ifndef LADDER_CHOICE_H
#define LADDER_CHOICE_H

#include <stdbool.h>

#include "probe.h"

typedef enum BuildKind { BUILD_GPU, BUILD_CPU, BUILD_SANITIZE, BUILD_KINDS } BuildKind;

// What the program holds.
typedef struct AvailableBuilds {
    bool has[BUILD_KINDS];
    GpuCode gpu_code;
} AvailableBuilds;

// What the command line asks for. Each part that is set outranks the environment.
typedef struct Wish {
    const char *device, *sanitize, *profile, *card, *sample,
        *draw; // each as its variable would have it
} Wish;

typedef struct Choice {
    BuildKind build;
    bool may_check;      // on the emulator, within a budget: no one has said yes or no
    const char *profile; // null, "1" or a file's name
    int refusal;         // an exit status if the wish cannot be met, or 0
    char message[1200];
    const char *card; // null, or the card to estimate times for
    bool runs_only_sample;
    const char *draw;    // null, "1" or a file's name
    const char *devices; // null, or how many GPUs the emulator is to have
} Choice;

// Prints nothing. After a refusal, `build` is still one that the program holds.
Choice choice_make(AvailableBuilds available, Wish wish);

// Prints the message, if there is one, and exits after a refusal.
void choice_announce(const Choice *choice);

// The launcher makes this before `main`. A program from a plain nvcc line has none.
extern Choice ladder_choice __attribute__((weak));

// A program defines this if it takes --device and the like, and announces the choice itself.
extern const bool ladder_takes_options __attribute__((weak));

#endif
