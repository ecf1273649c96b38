// Joins each build with its own copy of our libraries, and makes all its symbols local, so that the
// GPU's build and the emulator's can share one executable. Each build's constructors move to a
// section of their own, and run only if the launcher chooses that build.
#ifndef CC_LOCALISE_H
#define CC_LOCALISE_H

#include "program.h"

// Each returns an object whose only global symbols end in _gpu or _cpu, or null if that fails.
const char *localise_for_gpu(const Program *program);
const char *localise_for_emulator(const Program *program);

#endif
