// Shadow memory: for each word that the running launch has touched, who touched it last, and when.
#ifndef EMU_SHADOW_MEMORY_H
#define EMU_SHADOW_MEMORY_H

#include "ordering.h"
#include "region_state.h"

typedef struct AccessRecord {
    Epoch epoch;
    uint32_t kind : 4, code : 28; // the code's offset in the program, to keep this small
} AccessRecord;

// `others` are two of the reads and atomics since the write: the oldest that still matters, and the
// latest.
typedef struct Cell {
    AccessRecord write, others[2];
} Cell;

enum { CHUNK_SHIFT = 8, CHUNK_BYTES = 1 << CHUNK_SHIFT, WORD_SHIFT = 2 };

// A cell for each word, or for each byte once anything narrower has been touched.
typedef struct Chunk {
    Region *region;
    size_t offset;
    unsigned shift;
    Cell cells[];
} Chunk;

// A record keeps its code in 32 bits, as a distance from the start of the kernel's module.
extern const char *shadow_code_origin;

static inline const void *access_code(AccessRecord access) {
    return shadow_code_origin + access.code;
}

// The chunk that holds this offset, with cells of 2^shift bytes or finer.
Chunk *shadow_make_chunk(Region *region, size_t offset, unsigned shift);

static inline Chunk *shadow_chunk(Region *region, size_t offset, unsigned shift) {
    Chunk *chunk =
        state_of(region)->shadow ? state_of(region)->shadow[offset >> CHUNK_SHIFT] : NULL;
    return chunk && chunk->shift <= shift ? chunk : shadow_make_chunk(region, offset, shift);
}

// Adds what the launch has touched to the pending work, and then forgets it.
void shadow_clear(bool shared_too);

#endif
