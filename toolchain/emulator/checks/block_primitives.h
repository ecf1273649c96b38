// Reports one of CUB's block primitives, such as BlockReduce, that is set up wrongly.
#ifndef EMU_BLOCK_PRIMITIVES_H
#define EMU_BLOCK_PRIMITIVES_H

#include <stdbool.h>

// For a read of unwritten shared memory within a library. If a primitive that expects more threads
// than the block has is the cause, this reports that, and returns true.
bool block_primitives_explain_unwritten(void);

// Whether this launch has had such a finding, which its races within the library only follow from.
bool block_primitives_are_at_fault(void);

#endif
