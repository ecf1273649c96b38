// Shows how far a long kernel has got, and the time that it has left.
#ifndef EMU_PROGRESS_H
#define EMU_PROGRESS_H

#include "grid.h"

void progress_begin(const Grid *grid);
void progress_end(void);

// Time is estimated only from blocks that run as fast as the rest will. A launch starts as steady.
void progress_set_steady(bool is_steady, uint64_t blocks_done);

// The loop to name if a block takes long.
void progress_note_loop(const void *code);

#endif
