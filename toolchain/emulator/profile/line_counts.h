// Announces each line's counts, on which an assignment may set goals.
#ifndef EMU_LINE_COUNTS_H
#define EMU_LINE_COUNTS_H

#include "summary.h"

void line_counts_announce(const Summaries *summaries);

#endif
