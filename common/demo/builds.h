// A program from ladder-cc holds up to three builds of the same source. This chooses one.
#ifndef LADDER_BUILDS_H
#define LADDER_BUILDS_H

#include <stdbool.h>

#include "probe.h"

typedef enum BuildKind { BUILD_GPU, BUILD_CPU, BUILD_SANITIZE, BUILD_KINDS } BuildKind;

typedef void Constructor(int argc, char **argv, char **environment);

typedef struct Build {
    int (*enter)(int argc, char **argv); // null if the program lacks this build
    Constructor **constructors, **constructors_end;
} Build;

// The linker marks where a section starts and stops, provided that there is such a section.
#define DECLARE_BUILD(name)                                                                        \
    int ladder_enter_##name(int argc, char **argv);                                                \
    extern __attribute__((weak)) Constructor *__start_ladder_constructors_##name[],                \
        *__stop_ladder_constructors_##name[]
#define BUILD(name)                                                                                \
    { ladder_enter_##name, __start_ladder_constructors_##name, __stop_ladder_constructors_##name }

// ladder-cc generates the one of these, which all the builds share.
typedef struct Manifest {
    Build builds[BUILD_KINDS];
    GpuCode gpu_code;
    bool is_example; // it reads its options first, and then calls builds_settle
    bool settled;
    BuildKind running;
} Manifest;

// The program's real `main`.
_Noreturn void builds_start(int argc, char **argv);

// Chooses a build by `device` (null for LADDER_DEVICE) and `sanitize`. Returns if that is the
// running one. Otherwise starts the program afresh in that build, where this call will return.
BuildKind builds_settle(const char *device, bool sanitize, int argc, char **argv);

#endif
