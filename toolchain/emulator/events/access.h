// The ways in which a thread, or work in a stream, touches memory.
#ifndef EMU_ACCESS_H
#define EMU_ACCESS_H

#include "support/base.h"

typedef enum AccessKind {
    ACCESS_READ,
    ACCESS_VOLATILE_READ,
    ACCESS_ASYNC_READ, // by wgmma or a bulk copy, which goes on until it is waited for
    ACCESS_POLL,       // a volatile read in a loop that only waits
    ACCESS_WRITE,
    ACCESS_VOLATILE_WRITE,
    ACCESS_ASYNC_WRITE,  // by an asynchronous copy, and not yet waited for
    ACCESS_BULK_WRITE,   // by a bulk copy that has been waited for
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

// What makes the access.
typedef enum AccessPath {
    BY_CODE,       // which nvcc may split, merge or remove
    BY_PTX,        // just as it is written
    BY_ASYNC_COPY, // the same, for a load that the thread does not yet wait for
    BY_TEXTURE_UNIT,
    BY_ASYNC_UNIT, // the copy engine, the tensor cores, or an mbarrier's
} AccessPath;

// One load, store or atomic by the running thread.
typedef struct MemoryAccess {
    struct Region *region; // that holds it; see the events for when it may be null
    const void *address;
    size_t bytes;
    AccessKind kind;
    AccessPath path;
    const void *code; // a return address in the program, from which its line is found
} MemoryAccess;

// The device keeps one for each barrier. A listener notes there when threads last arrived.
typedef struct SyncPoint {
    uint32_t time;
} SyncPoint;

// Asynchronous reads are waited for in groups. Each thread, and each warpgroup, has a queue of
// them.
enum { FIRST_WGMMA_QUEUE = MAX_BLOCK_THREADS, READ_QUEUES = FIRST_WGMMA_QUEUE + 8 };

// What a copy, a library's call or a whole launch does with some bytes.
typedef enum Use { USE_READ, USE_WRITE, USE_UPDATE, USES } Use;

#endif
