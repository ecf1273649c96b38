// Rewrites a kernel, so that calling it runs its body once for each thread. See emu/launch.h.
#ifndef CC_KERNELS_H
#define CC_KERNELS_H

#include "rewriter.h"

void kernels_rewrite(Rewriter *rewriter, Declaration declaration);

#endif
