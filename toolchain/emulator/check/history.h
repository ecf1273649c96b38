// Who last touched each word during this launch. It is kept only for the words that were touched.
#ifndef EMU_HISTORY_H
#define EMU_HISTORY_H

#include "access.h"
#include "memory/regions.h"
#include "ordering.h"

typedef struct Access {
    Moment moment;
    uint32_t kind : 4, code : 28; // the code's offset in the program, to keep this small
} Access;

// The others are reads and atomics since the write: the oldest that still matters, and the latest.
typedef struct Cell {
    Access write, others[2];
} Cell;

enum { CHUNK_SHIFT = 8, CHUNK_BYTES = 1 << CHUNK_SHIFT, WORD_SHIFT = 2 };

// A cell for each word, or for each byte once anything narrower has been touched.
typedef struct Chunk {
    Region *region;
    size_t offset;
    unsigned shift;
    Cell cells[];
} Chunk;

extern const char __executable_start[];

static inline const void *access_code(Access access) {
    return __executable_start + access.code;
}

// The chunk that holds this offset, with cells of 2^shift bytes or finer.
Chunk *history_make_chunk(Region *region, size_t offset, unsigned shift);

static inline Chunk *history_chunk(Region *region, size_t offset, unsigned shift) {
    Chunk *chunk = region->history ? region->history[offset >> CHUNK_SHIFT] : NULL;
    return chunk && chunk->shift <= shift ? chunk : history_make_chunk(region, offset, shift);
}

// Tells pending.h what the launch has touched, and forgets it.
void history_clear(bool shared_too);
void history_forget(Region *region);

#endif
