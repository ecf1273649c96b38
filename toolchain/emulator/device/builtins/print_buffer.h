// printf in a kernel. In an observed run the text is held until the host has waited for the kernel,
// as it is on a GPU.
#ifndef EMU_PRINT_BUFFER_H
#define EMU_PRINT_BUFFER_H

#include "device/threads/grid.h"

// What one launch has printed.
typedef struct Output {
    const char *kernel;
    EmuSite launch;
    Stamp stamp;
    ARRAY_OF(char) text;
} Output;

void print_begin_launch(const Grid *grid);
void print_end_launch(void);

// Prints the output of the launches that the clock covers, or of all if it is null.
void print_flush_finished(const Clock *finished);
void print_for_each_held(void (*visit)(const Output *output));

// For undoing a block: the length of the running launch's text, a hash of its end, and a way back.
size_t print_position(void);
uint64_t print_digest(size_t from);
void print_rewind(size_t position);

#endif
