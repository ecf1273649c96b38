// This names no CUDA call, so that a lesson's plain C files can use it from a library.
#include <stdlib.h>

#include "numbers.h"
#include "state.h"

void *demo_malloc(size_t bytes) {
    void *memory = malloc(bytes);
    if (!memory)
        console_fail(EXIT_FAILURE, "the host has no room for %s more",
                     words_for_bytes((double)bytes).text);
    return memory;
}
