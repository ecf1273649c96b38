// The ways in which a thread, or work in a stream, touches memory.
#ifndef EMU_ACCESS_H
#define EMU_ACCESS_H

#include "support/base.h"

typedef enum AccessKind {
    ACCESS_READ,
    ACCESS_VOLATILE_READ,
    ACCESS_POLL, // a volatile read in a loop that only waits
    ACCESS_WRITE,
    ACCESS_VOLATILE_WRITE,
    ACCESS_ASYNC_WRITE,  // by __pipeline_memcpy_async, and not yet waited for
    ACCESS_BLIND_ATOMIC, // whose result is dropped, so that the thread learns nothing
    ACCESS_ATOMIC,
    ACCESS_COMPARE_AND_SWAP,
    ACCESS_EXCHANGE,
} AccessKind;

static inline bool only_reads(AccessKind kind) {
    return kind <= ACCESS_POLL;
}

static inline bool is_atomic(AccessKind kind) {
    return kind >= ACCESS_BLIND_ATOMIC;
}

static inline bool only_writes(AccessKind kind) {
    return !only_reads(kind) && !is_atomic(kind);
}

static inline const char *access_verb(AccessKind kind) {
    return only_reads(kind) ? "reads" : is_atomic(kind) ? "atomically updates" : "writes";
}

// One load, store or atomic by the running thread.
typedef struct MemoryAccess {
    struct Region *region; // that holds it; see the events for when it may be null
    const void *address;
    size_t bytes;
    AccessKind kind;
    bool is_texture;
    const void *code; // a return address in the program, from which its line is found
} MemoryAccess;

// What a copy, a library's call or a whole launch does with some bytes.
typedef enum Use { USE_READ, USE_WRITE, USE_UPDATE, USES } Use;

#endif
