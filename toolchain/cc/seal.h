// Each build gets its own copy of our libraries, and hides every name, so that two can share a
// program. Its constructors move to a section of their own, to run only if it is chosen.
#ifndef CC_SEAL_H
#define CC_SEAL_H

#include "program.h"

// Each returns an object whose only global symbols end in _gpu or _cpu, or null if that fails.
const char *seal_for_gpu(const Program *program);
const char *seal_for_emulator(const Program *program);

#endif
