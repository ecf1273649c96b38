// Compiles a program one of three ways, and seals the result into an object of its own.
#ifndef CC_COMPILE_H
#define CC_COMPILE_H

#include "common/base/choice.h"
#include "stage.h"
#include "toolkit.h"

typedef struct Program {
    Request request;
    Toolkit toolkit;
    Stage stage;
} Program;

// "gpu", "cpu" and "sanitize"
extern const char *const build_names[BUILD_KINDS];

// Leaves NAME.o in the workspace, in which ladder_enter_NAME is the only global symbol.
bool compile_build(const Program *program, BuildKind kind);

#endif
