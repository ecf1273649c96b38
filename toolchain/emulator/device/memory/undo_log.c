#include "undo_log.h"

#include <string.h>

enum { MOST_ENTRIES = 3 << 20, HEADROOM = 1 << 18 };

typedef struct Entry {
    uint64_t address : 60, bytes : 4;
    uint64_t other_value;
} Entry;

static ARRAY_OF(Entry) entries;
static bool is_whole;

void undo_log_start(bool can_be_undone) {
    entries.count = 0;
    is_whole = can_be_undone;
}

void undo_log_give_up(void) {
    is_whole = false;
}

bool undo_log_is_whole(void) {
    return is_whole;
}

bool undo_log_is_nearly_full(void) {
    return entries.count > MOST_ENTRIES - HEADROOM;
}

void undo_log_record(const void *address, size_t bytes) {
    is_whole &= entries.count + bytes / 8 < MOST_ENTRIES;
    for (size_t done = 0; is_whole && done < bytes; done += 8) {
        Entry *entry = APPEND(entries);
        *entry = (Entry){(uintptr_t)address + done, LESSER(bytes - done, 8), 0};
        memcpy(&entry->other_value, (const char *)address + done, entry->bytes);
    }
}

size_t undo_log_length(void) {
    return entries.count;
}

static uint64_t value_at(const Entry *entry) {
    uint64_t value = 0;
    memcpy(&value, (void *)(uintptr_t)entry->address, entry->bytes);
    return value;
}

uint64_t undo_log_digest(size_t first) {
    uint64_t digest = 0;
    for (size_t i = first; i < entries.count; i++)
        digest += hash_mix(hash_mix(0, entries.items[i].address), value_at(&entries.items[i]));
    return digest;
}

static void swap(Entry *entry) {
    const uint64_t present = value_at(entry);
    memcpy((void *)(uintptr_t)entry->address, &entry->other_value, entry->bytes);
    entry->other_value = present;
}

void undo_log_undo(size_t first) {
    for (size_t i = entries.count; i > first; i--)
        swap(&entries.items[i - 1]);
}

void undo_log_redo(size_t first) {
    for (size_t i = first; i < entries.count; i++)
        swap(&entries.items[i]);
}

void undo_log_truncate(size_t length) {
    entries.count = length;
}
