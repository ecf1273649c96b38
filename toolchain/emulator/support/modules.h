// The executable and the shared libraries that use the emulator, and what lies where in them.
#ifndef EMU_MODULES_H
#define EMU_MODULES_H

#include <link.h>

#include "base.h"

typedef struct Module {
    const char *path; // null for the executable
    uintptr_t load_address;
    const ElfW(Phdr) * segments;
    int segment_count;
    size_t tls_number, tls_bytes;
} Module;

// Adds the module that holds this code, if it is new. It then stays loaded, since reports need it.
void module_add(const void *code);

// These know only the modules that have been added. They are safe in a signal handler.
const Module *module_at(const void *address);
bool modules_hold_code(const void *address);
bool modules_hold_constant(const void *address);

// The calling thread's copy of a module's thread-local variables.
typedef struct ThreadLocals {
    const char *start;
    size_t bytes;
} ThreadLocals;
ThreadLocals module_thread_locals(const Module *module);

#endif
