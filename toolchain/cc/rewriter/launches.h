// Rewrites kernel<<<blocks, threads>>>(arguments) as (emu::Launch(blocks, threads),
// kernel(arguments)).
#ifndef CC_LAUNCHES_H
#define CC_LAUNCHES_H

#include "rewriter.h"

void launches_rewrite(Rewriter *rewriter, int opening);

#endif
