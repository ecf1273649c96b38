// Rewrites calls of the runtime and the C library, to pass the emulator more than their arguments:
// the size of a host's buffer, say, or that the result is ignored.
#ifndef CC_CALLS_H
#define CC_CALLS_H

#include "rewriter.h"

// Notes which functions the runtime declares, and which the user does.
void calls_survey(Rewriter *rewriter);
void calls_rewrite_on_host(Rewriter *rewriter, int name);
void calls_rewrite_on_device(Rewriter *rewriter, int name);

#endif
