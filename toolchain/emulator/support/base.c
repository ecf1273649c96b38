#include "base.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

EmuSettings emu_settings;

_Thread_local uint3 threadIdx, blockIdx;
_Thread_local dim3 blockDim, gridDim;

long long emu_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

Phrase phrase(const char *format, ...) {
    Phrase result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

static void *present(void *memory) {
    if (!memory) give_up("the emulator has run out of memory. Try a smaller size.");
    return memory;
}

void *zeroed(size_t count, size_t item_bytes) {
    return present(calloc(GREATER(count, 1), item_bytes));
}

typedef struct Kept {
    struct Kept *previous;
    max_align_t contents[];
} Kept;

static pthread_key_t kept_by_thread;

static void free_kept(void *latest) {
    for (Kept *kept = latest; kept; kept = latest) {
        latest = kept->previous;
        free(kept);
    }
}

static void make_key(void) {
    pthread_key_create(&kept_by_thread, free_kept);
}

void *zeroed_for_thread(size_t bytes) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_key);
    Kept *kept = zeroed(1, sizeof *kept + bytes);
    kept->previous = pthread_getspecific(kept_by_thread);
    pthread_setspecific(kept_by_thread, kept);
    return kept->contents;
}

void *zeroed_for_good(size_t bytes) {
    static Kept *latest;
    Kept *kept = zeroed(1, sizeof *kept + bytes);
    kept->previous = __atomic_exchange_n(&latest, kept, __ATOMIC_RELAXED);
    return kept->contents;
}

void *grown(void *items, size_t *capacity, size_t needed, size_t item_bytes) {
    if (needed <= *capacity) return items;
    const size_t larger = needed + needed / 2;
    char *bytes = present(realloc(items, larger * item_bytes));
    memset(bytes + *capacity * item_bytes, 0, (larger - *capacity) * item_bytes);
    *capacity = larger;
    return bytes;
}

static struct MapEntry *entry_for(const Map *map, uint64_t key) {
    size_t i = hash_mix(0, key);
    while (map->entries[i &= map->capacity - 1].key && map->entries[i].key != key)
        i++;
    return &map->entries[i];
}

void **map_slot(Map *map, uint64_t key) {
    if (2 * map->count >= map->capacity) {
        Map larger = {.count = map->count, .capacity = GREATER(2 * map->capacity, 64)};
        larger.entries = zeroed(larger.capacity, sizeof *larger.entries);
        for (size_t i = 0; i < map->capacity; i++)
            if (map->entries[i].key) *entry_for(&larger, map->entries[i].key) = map->entries[i];
        free(map->entries);
        *map = larger;
    }
    struct MapEntry *entry = entry_for(map, key);
    map->count += !entry->key;
    entry->key = key;
    return &entry->value;
}

void map_clear(Map *map) {
    free(map->entries);
    *map = (Map){0};
}

uint64_t hash_text(uint64_t hash, const char *text) {
    do
        hash = hash_mix(hash, (unsigned char)*text + 1);
    while (*text++);
    return hash;
}

bool is_under_debugger(void) {
    char line[128];
    bool traced = false;
    FILE *status = fopen("/proc/self/status", "r");
    while (status && fgets(line, sizeof line, status))
        if (strncmp(line, "TracerPid:\t", 11) == 0) traced = line[11] != '0';
    if (status) fclose(status);
    return traced;
}

Phrase with_commas(uint64_t number) {
    return number < 1000
               ? phrase("%u", (unsigned)number)
               : phrase("%s,%03u", with_commas(number / 1000).text, (unsigned)(number % 1000));
}

Phrase shape_text(dim3 shape) {
    if (shape.z > 1) return phrase("%ux%ux%u", shape.x, shape.y, shape.z);
    return shape.y > 1 ? phrase("%ux%u", shape.x, shape.y) : with_commas(shape.x);
}
