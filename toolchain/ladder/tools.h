// What the commands share: our other programs, the device, and the options of a run.
#ifndef LADDER_TOOLS_H
#define LADDER_TOOLS_H

#include "toolchain/support/course.h"

// The path of ladder-cc or ladder-grade.
const char *own_program(const char *name);

// Puts the folder first in a variable such as PATH.
void put_first(const char *variable, const char *folder);

// Whether a program would take the GPU, by the environment and by what this machine has.
bool chooses_gpu(void);

// nvcc, if there is one and a GPU to run what it builds.
const char *nvcc_for_gpu(void);

// Makes the stand-in toolkit the CUDA that the commands after this find.
void use_stand_in_toolkit(void);

// Sets the variable of each option such as --sanitize. Returns the other words before any `--`, and
// puts those after it in `arguments`.
List take_run_options(const List *words, List *arguments);

#define RUN_OPTIONS_HELP                                                                           \
    "  --device auto|gpu|cpu  auto takes the GPU if it is usable, and else the emulator\n"         \
    "  --sanitize             on the emulator, with every check on\n"                              \
    "  --no-sanitize          with no checks, if it runs on the emulator\n"                        \
    "  --draw[=FILE]          draws which thread touches which cell; .html, .svg or .json\n"       \
    "  --profile[=FILE]       how long it would take on a GPU, and why; .html or .json\n"          \
    "  --card NAME            the GPU to estimate for\n"                                           \
    "  --sample-only          estimates a large size from a sample\n"

// Builds those of the lessons that have changed, and exits if one does not build.
void build_lessons(const Lesson *first, size_t count);
const char *lesson_program(const Lesson *lesson);

// Returns false if FOLDER/.clangd is the user's own, and so was left alone.
bool write_editor_config(const char *folder);

// Becomes the grader.
_Noreturn void start_grader(const List *words);

#endif
