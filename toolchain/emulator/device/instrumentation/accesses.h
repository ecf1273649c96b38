// Finds the region of each access by an instrumented thread, and announces it.
#ifndef EMU_ACCESSES_H
#define EMU_ACCESSES_H

#include "read_filter.h"
#include "support/modules.h"

// This worker's thread-local variables, such as threadIdx, which any thread may touch.
extern _Thread_local ThreadLocals thread_locals;

void accesses_start_block(void);

// For an access that the filter has let through.
void access_announce(const void *address, size_t bytes, AccessKind kind, const void *code);

// `code` is the return address into the program. Outside an instrumented block these do nothing.
static inline void access_observe(const void *address, size_t bytes, AccessKind kind,
                                  const void *code) {
    if (kind == ACCESS_READ && bytes == 4 && read_filter_skips(address)) return;
    if (!is_within(address, thread_locals.start, thread_locals.bytes))
        access_announce(address, bytes, kind, code);
}

void access_observe_by(AccessPath path, const void *address, size_t bytes, AccessKind kind,
                       const void *code);
void access_observe_texel(const void *address, size_t bytes, const void *code);
void access_needs_alignment(const void *address, size_t alignment, const void *code);

#endif
