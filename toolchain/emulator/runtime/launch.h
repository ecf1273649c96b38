// A launch: CUDA's limits on its shape, then the grid.
#ifndef EMU_LAUNCH_H
#define EMU_LAUNCH_H

#include "operation.h"

// If the operation is a launch, gives it copies of its arguments, or frees those.
void launch_keep_arguments(Operation *operation);
void launch_drop_arguments(Operation *operation);

#endif
