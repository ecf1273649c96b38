#include "arena.h"

#include <sys/mman.h>

enum { MIN_GAP = 256 << 10 };

Arena device_arena, host_visible_arena;

void arena_reserve(Arena *arena) {
    for (size_t bytes = (size_t)1 << 40; !arena->base && bytes > MIN_GAP; bytes /= 4) {
        char *base =
            mmap(NULL, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (base != MAP_FAILED) *arena = (Arena){base, bytes, 0};
    }
}

// The allocation sits between two gaps, each at least its own size.
void *arena_allocate(Arena *arena, size_t bytes) {
    const size_t gap = (bytes / MIN_GAP + 1) * MIN_GAP;
    if (gap > (arena->bytes - arena->used) / 3) return NULL;
    char *start = arena->base + arena->used;
    if (mprotect(start, 3 * gap, PROT_READ | PROT_WRITE) != 0) return NULL;
    arena->used += 3 * gap;
    return start + gap;
}

void arena_give_back_pages(void *base, size_t bytes) {
    madvise(base, bytes, MADV_DONTNEED);
}
