// printf in a kernel. With checks on, the text waits in a buffer until the host has waited for its
// kernel, as on a GPU.
#ifndef EMU_PRINT_H
#define EMU_PRINT_H

#include "check/clock.h"

void print_begin_launch(const char *name, EmuSite site, Stamp stamp);
void print_end_launch(void);
void print_flush_finished(void);
void print_flush_all(void);
void print_report_lost(void);

// For undoing a block.
size_t print_position(void);
uint64_t print_digest(size_t from);
void print_rewind(size_t position);

#endif
