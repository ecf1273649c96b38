// The settings of the run, and small helpers that all of the emulator uses.
#ifndef EMU_BASE_H
#define EMU_BASE_H

#include <emu/core.h>
#include <emu/settings.h>
#include <stdint.h>

#include "common/base/array.h"
#include "messages.h"

#define CALLER __builtin_return_address(0)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))

#define FOR_EACH_LANE(lane, mask)                                                                  \
    for (unsigned rest_ = (mask), lane; rest_ && ((lane) = __builtin_ctz(rest_), true);            \
         rest_ &= rest_ - 1)

enum { WARP_SIZE = 32, MAX_BLOCK_THREADS = 1024 };

extern EmuSettings emu_settings;

// False under --no-sanitize, when no kernel is instrumented and no memory is guarded.
static inline bool is_observed(void) {
    return emu_settings.checks != EMU_NO_CHECKS;
}

// A debugger would stop at each of the signals that the checks cause.
bool is_under_debugger(void);

static inline bool is_within(const void *address, const void *start, size_t bytes) {
    return (uintptr_t)address - (uintptr_t)start < bytes;
}

static inline size_t round_up(size_t value, size_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

// `hash` may be a plain address, so its bits are spread out before `value` is added.
static inline uint64_t hash_mix(uint64_t hash, uint64_t value) {
    hash = (hash * 0xD6E8FEB86659FD93 + value) * 0x9E3779B97F4A7C15;
    return hash ^ hash >> 29;
}

static inline double seconds_now(void) {
    return 1e-9 * (double)emu_nanoseconds();
}

static inline uint64_t volume(dim3 shape) {
    return (uint64_t)shape.x * shape.y * shape.z;
}

// Text that is returned by value, to be used within the same statement.
typedef struct Phrase {
    char text[1024];
} Phrase;
PRINTF_LIKE(1) Phrase phrase(const char *format, ...);
Phrase with_commas(uint64_t number);
Phrase shape_text(dim3 shape); // such as 1,000 or 16x16

// For the emulator's own records. These end the program with a message if memory runs out.
void *zeroed(size_t count, size_t item_bytes);
void *grown(void *items, size_t *capacity, size_t needed, size_t item_bytes);

// Freed when the calling thread ends.
void *zeroed_for_thread(size_t bytes);

// Never freed, so that using a destroyed handle can be diagnosed and does not crash.
void *zeroed_for_good(size_t bytes);

// A map from a number other than 0 to a pointer. map_slot adds a null one if the key is new.
typedef struct Map {
    struct MapEntry {
        uint64_t key;
        void *value;
    } * entries;
    size_t count, capacity;
} Map;
void **map_slot(Map *map, uint64_t key);
void map_clear(Map *map);
uint64_t hash_text(uint64_t hash, const char *text);

#endif
