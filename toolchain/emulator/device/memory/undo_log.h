// Records what the running block overwrites in global memory, so that the block can be undone.
#ifndef EMU_UNDO_LOG_H
#define EMU_UNDO_LOG_H

#include "support/base.h"

void undo_log_start(bool can_be_undone);
void undo_log_give_up(void);
bool undo_log_is_whole(void);
bool undo_log_is_nearly_full(void);

// Call before the write.
void undo_log_record(const void *address, size_t bytes);

size_t undo_log_length(void);

// A hash of the addresses written from entry `first` on, and of what they hold now.
uint64_t undo_log_digest(size_t first);

// Undoes the entries from `first` on, and then redoes them or drops them.
void undo_log_undo(size_t first);
void undo_log_redo(size_t first);
void undo_log_truncate(size_t length);

#endif
