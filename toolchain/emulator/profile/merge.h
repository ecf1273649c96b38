// Merges neighbouring accesses as nvcc does. For example, loads of v.x and v.y from a float2 become
// one load of 8 bytes. It does so where the alignment is known: in a vector, or a __shared__ array.
#ifndef EMU_MERGE_H
#define EMU_MERGE_H

#include "tally.h"

enum { WINDOW_SIZE = 12 };

typedef struct Window {
    unsigned count;
    MergedRequest recent[WINDOW_SIZE]; // that a later one might still join
} Window;

void merge_add(Window *window, const MergedRequest *merged);
void merge_flush(Window *window);

#endif
