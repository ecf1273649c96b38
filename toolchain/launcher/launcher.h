// A program from ladder-cc holds several builds of the same source. The launcher enters one.
#ifndef LADDER_LAUNCHER_H
#define LADDER_LAUNCHER_H

#include "common/base/choice.h"

typedef void Constructor(int argc, char **argv, char **environment);

// What a build is told before its constructors run.
typedef struct Start {
    const Choice *choice;
    bool is_example;
    const char *registers;
    char **arguments;
} Start;

typedef struct Build {
    int (*enter)(int argc, char **argv); // null if the program lacks this build
    void (*prepare)(const Start *start);
    const bool *takes_options; // null unless it is an example
    Constructor **constructors, **constructors_end;
} Build;

// The linker marks where a section starts and stops, provided that there is such a section.
#define DECLARE_BUILD(name)                                                                        \
    int ladder_enter_##name(int argc, char **argv);                                                \
    void ladder_prepare_##name(const Start *start);                                                \
    extern __attribute__((weak)) const bool ladder_takes_options_##name;                           \
    extern __attribute__((weak)) Constructor *__start_ladder_constructors_##name[],                \
        *__stop_ladder_constructors_##name[]
#define BUILD(name)                                                                                \
    {                                                                                              \
        ladder_enter_##name, ladder_prepare_##name, &ladder_takes_options_##name,                  \
            __start_ladder_constructors_##name, __stop_ladder_constructors_##name                  \
    }

// ladder-cc generates one of these for each program.
typedef struct Manifest {
    Build builds[BUILD_KINDS]; // the emulator's serves for both BUILD_CPU and BUILD_SANITIZE
    GpuCode gpu_code;
    const char *registers; // see EmuSettings
} Manifest;

// The program's real `main`.
_Noreturn void launcher_start(const Manifest *manifest, int argc, char **argv);

#endif
