// How many registers nvcc gave each kernel, if the program was built with it.
#ifndef EMU_REGISTER_COUNTS_H
#define EMU_REGISTER_COUNTS_H

#include "support/base.h"

// For one thread, or 0 if that is not known.
unsigned register_count(const EmuKernel *kernel);

#endif
