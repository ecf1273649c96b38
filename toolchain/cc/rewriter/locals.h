// Marks a thread's own variables for the checks: an array's ends, a variable that has no value, and
// an index that is widened too late. Only the instrumented pass has these marks.
#ifndef CC_LOCALS_H
#define CC_LOCALS_H

#include "rewriter.h"

// It does nothing to a statement that is no declaration.
void locals_mark(Rewriter *rewriter, Declaration statement);

// The position after any labels and cases that start here.
int past_labels(const Token *at, int i);

#endif
