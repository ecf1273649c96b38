// What the running block has overwritten in global memory, so that the block can be undone.
#ifndef EMU_JOURNAL_H
#define EMU_JOURNAL_H

#include "base.h"

void journal_start(bool can_be_undone);
void journal_give_up(void);
bool journal_is_whole(void);
bool journal_is_nearly_full(void);

// Call before the write.
void journal_record(const void *address, size_t bytes);

size_t journal_length(void);

// Of the places written from entry `first` on, and what they hold now.
uint64_t journal_digest(size_t first);

// Undoes the entries from `first` on, and then redoes them or drops them.
void journal_undo(size_t first);
void journal_redo(size_t first);
void journal_truncate(size_t length);

#endif
