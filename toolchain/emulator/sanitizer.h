// Decides whether an access is to memory that the code making it may touch.
#ifndef EMU_SANITIZER_H
#define EMU_SANITIZER_H

#include <emu/core.h>

typedef enum AccessKind {
    ACCESS_READ,
    ACCESS_WRITE,
    ACCESS_ATOMIC,
    ACCESS_SWAP, // atomicCAS and atomicExch, from which locks are made
} AccessKind;

// The return address of a hook that the running kernel called lately.
extern const void *sanitizer_latest_code;

void sanitizer_enable(void);
void sanitizer_start_grid(const EmuLaunch *launch);
void *sanitizer_dynamic_shared(void);

// `code` is the return address into the program.
void sanitizer_check(const void *address, size_t bytes, AccessKind kind, const void *code);
void sanitizer_check_alignment(const void *address, size_t alignment, const char *place);

#endif
