// What ladder-cc is building. A source is compiled in up to four parts, and those make two builds.
#ifndef CC_PROGRAM_H
#define CC_PROGRAM_H

#include "stage.h"
#include "toolchain/cc/command/target.h"
#include "toolchain/cc/command/toolkit.h"

// The emulator's build is the last three: see EmuPass, in emu/core.h.
typedef enum Part { GPU_PART, HOST_PART, FAST_PART, INSTRUMENTED_PART, PARTS } Part;
static const char *const part_names[PARTS] = {"gpu", "host", "fast", "checked"};

// One source, compiled: now, or earlier with -c.
typedef struct Unit {
    const char *objects[PARTS]; // null where it has no such part
    const char *identity;
    const char *gpu_code, *registers; // from nvcc
    bool is_relocatable, uses_openmp;
    bool is_plain;       // from another compiler, so that one object serves both builds
    const char *archive; // that it is a member of, or null
} Unit;

// What the preprocessor has shown of the sources: see survey.h.
typedef struct Needs {
    // These change how the sources are preprocessed.
    const char *cccl; // a header of Thrust's, CUB's or libcu++'s, if it uses any. See cccl.h
    bool hopper, whole_maths;
    bool own_integer_types; // such as a uint64_t, with which <stdint.h> may disagree

    bool fast_pass; // since its kernels would differ from the host pass's
    bool opengl, cuda_12_names, loads_libraries, is_lesson;
} Needs;

typedef struct Program {
    Request request;
    Toolkit toolkit;
    Stage stage;
    Needs needs;
    Target target;
    List dependencies; // every file that the preprocessor read, but the staged copies
    ARRAY_OF(Unit) units;
    bool has[PARTS];
    const char *refusals; // warnings of what nvcc would refuse, or null
} Program;

#endif
