// nvcc makes one wide access of a thread's neighbouring ones, where it knows that they are aligned:
// the fields of a vector type, or a row of a __shared__ array. A warp's requests pass through here.
#ifndef EMU_MERGE_H
#define EMU_MERGE_H

#include "tally.h"

enum { WINDOW_SIZE = 12 };

typedef struct Window {
    unsigned count;
    Gathered recent[WINDOW_SIZE]; // that a later one might still join
} Window;

void merge_add(Window *window, const Gathered *gathered);
void merge_flush(Window *window);

#endif
