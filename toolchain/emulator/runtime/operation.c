#include "operation.h"

#include <stdlib.h>
#include <string.h>

#include "kernels.h"

enum { ARGUMENT_ALIGNMENT = 64 };

// One block holds the addresses, and then the values.
void operation_keep_arguments(Operation *operation) {
    if (!operation->is_launch) return;
    const EmuKernel *kernel = &operation->grid.kernel->described;
    size_t at = round_up(kernel->parameter_count * sizeof(void *) + 1, ARGUMENT_ALIGNMENT),
           total = at;
    for (unsigned i = 0; i < kernel->parameter_count; i++)
        total += round_up(kernel->parameters[i].bytes, ARGUMENT_ALIGNMENT);
    void **kept = zeroed(1, total);
    for (unsigned i = 0; i < kernel->parameter_count; i++) {
        const size_t bytes = kernel->parameters[i].bytes;
        kept[i] = bytes ? memcpy((char *)kept + at, operation->grid.arguments[i], bytes)
                        : operation->grid.arguments[i];
        at += round_up(bytes, ARGUMENT_ALIGNMENT);
    }
    operation->grid.arguments = kept;
}

void operation_drop_arguments(Operation *operation) {
    if (operation->is_launch) free((void *)operation->grid.arguments);
}
