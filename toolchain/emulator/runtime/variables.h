// __device__, __constant__ and __managed__ variables. Each has memory of its own, which the
// passes share, and in the program it is a reference to that.
#ifndef EMU_VARIABLES_H
#define EMU_VARIABLES_H

#include "base.h"

// Whether this is where the program keeps such a reference.
bool variables_is_reference(const void *address);

// A GPU would stop on a variable's address that the host took without cudaGetSymbolAddress.
void variables_check_argument(const void *pointer, EmuSite launch);
void variables_reset(void);

#endif
