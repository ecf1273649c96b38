#include "tally.h"

#include "hash.h"
#include "toolchain/cc/text.h"

Tally tally_make(size_t most_keys) {
    const size_t capacity = 2 * most_keys + 1;
    return (Tally){scratch(capacity * sizeof(struct TallySlot)), capacity};
}

static uint64_t hash_of(const void *key, size_t bytes) {
    return hash_bytes(1, key, bytes) | (uint64_t)1 << 63;
}

static struct TallySlot *slot_for(Tally *tally, uint64_t hash) {
    size_t at = hash % tally->capacity;
    while (tally->slots[at].hash && tally->slots[at].hash != hash)
        at = (at + 1) % tally->capacity;
    return &tally->slots[at];
}

long *tally_add(Tally *tally, const void *key, size_t bytes) {
    struct TallySlot *slot = slot_for(tally, hash_of(key, bytes));
    slot->hash = hash_of(key, bytes);
    return &slot->number;
}

long *tally_find(Tally *tally, const void *key, size_t bytes) {
    struct TallySlot *slot = slot_for(tally, hash_of(key, bytes));
    return slot->hash ? &slot->number : NULL;
}

size_t tally_how_many(const Tally *tally, long number) {
    size_t count = 0;
    for (size_t i = 0; i < tally->capacity; i++)
        count += tally->slots[i].hash && tally->slots[i].number == number;
    return count;
}
