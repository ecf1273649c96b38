// The profile's counts for each line, on which an assignment may set goals.
#ifndef EMU_WITNESS_COUNTS_H
#define EMU_WITNESS_COUNTS_H

void witness_counts(void);

#endif
