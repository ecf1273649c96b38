// Marks the statements of device code. In the instrumented pass, loops and branches tell the
// emulator where each thread is. In the others, a loop that may wait for another thread lets it
// run.
#ifndef CC_STATEMENTS_H
#define CC_STATEMENTS_H

#include "rewriter.h"

void statements_rewrite(Rewriter *rewriter, int opening_brace);

#endif
