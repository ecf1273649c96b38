// Compiles the program's sources, with each part in a process of its own.
#ifndef CC_COMPILE_H
#define CC_COMPILE_H

#include "toolchain/cc/source/program.h"

// Adds a unit for each source, or exits with the compiler's messages.
void compile_sources(Program *program);

#endif
