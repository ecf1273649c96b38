// malloc and free in a kernel.
#ifndef EMU_HEAP_H
#define EMU_HEAP_H

#include "support/base.h"

void *heap_allocate(size_t bytes, const void *code);
void heap_free(void *pointer, const void *code);

size_t heap_limit(void);
bool heap_set_limit(size_t bytes); // false once the heap is in use
void heap_reset(void);

#endif
