#include "multiset.h"

#include "toolchain/support/hash.h"
#include "toolchain/support/text.h"

Multiset multiset_make(size_t most_keys) {
    const size_t capacity = 2 * most_keys + 1;
    return (Multiset){scratch(capacity * sizeof(struct MultisetSlot)), capacity};
}

static uint64_t hash_of(const void *key, size_t bytes) {
    return hash_bytes(1, key, bytes) | (uint64_t)1 << 63;
}

static struct MultisetSlot *slot_for(Multiset *multiset, uint64_t hash) {
    size_t at = hash % multiset->capacity;
    while (multiset->slots[at].hash && multiset->slots[at].hash != hash)
        at = (at + 1) % multiset->capacity;
    return &multiset->slots[at];
}

long *multiset_add(Multiset *multiset, const void *key, size_t bytes) {
    struct MultisetSlot *slot = slot_for(multiset, hash_of(key, bytes));
    slot->hash = hash_of(key, bytes);
    return &slot->number;
}

long *multiset_find(Multiset *multiset, const void *key, size_t bytes) {
    struct MultisetSlot *slot = slot_for(multiset, hash_of(key, bytes));
    return slot->hash ? &slot->number : NULL;
}

size_t multiset_how_many(const Multiset *multiset, long number) {
    size_t count = 0;
    for (size_t i = 0; i < multiset->capacity; i++)
        count += multiset->slots[i].hash && multiset->slots[i].number == number;
    return count;
}
