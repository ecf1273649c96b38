// Address space for the sanitizer. Allocations lie far apart and no address is used twice, so a
// stray or stale pointer cannot land in another allocation.
#ifndef EMU_ARENA_H
#define EMU_ARENA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Arena {
    char *base;
    size_t bytes, used;
} Arena;

// Host code may touch the second and not the first.
extern Arena device_arena, host_visible_arena;

void arena_reserve(Arena *arena);
void *arena_allocate(Arena *arena, size_t bytes);
void arena_give_back_pages(void *base, size_t bytes);

static inline bool arena_holds(const Arena *arena, const void *address) {
    return (uintptr_t)address - (uintptr_t)arena->base < arena->bytes;
}

#endif
