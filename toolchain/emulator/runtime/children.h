// Dynamic parallelism: launches that a kernel makes.
//
// They run once the parent's grid has ended, in the order that they were made, with tail launches
// last. Each is followed by its own children. That is one of the orders that CUDA allows.
#ifndef EMU_CHILDREN_H
#define EMU_CHILDREN_H

#include "operation.h"

// `fault` is why its shape is refused, or null.
void children_add(const Operation *launch, const char *fault);

// By the grid that has just run.
bool children_were_launched(void);

// Returns false once there are no more. The caller must drop the launch's arguments.
bool children_take_next(Operation *launch);

// Ends the program if the running kernel has followed a pointer to its parent's own memory.
void children_check_pointer(const void *address, const void *code);

#endif
