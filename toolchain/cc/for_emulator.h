// Compiles one of the emulator's passes over a source, with the host's compiler.
#ifndef CC_FOR_EMULATOR_H
#define CC_FOR_EMULATOR_H

#include "program.h"

bool compile_for_emulator(const Program *program, Part part, const char *source,
                          const char *object);

#endif
