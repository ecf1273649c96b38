// Counts how often each short run of bytes occurs.
#ifndef GRADER_MULTISET_H
#define GRADER_MULTISET_H

#include <stddef.h>
#include <stdint.h>

typedef struct Multiset {
    struct MultisetSlot {
        uint64_t hash; // 0 if the slot is free
        long number;
    } * slots;
    size_t capacity;
} Multiset;

Multiset multiset_make(size_t most_keys);
long *multiset_add(Multiset *multiset, const void *key, size_t bytes);
long *multiset_find(Multiset *multiset, const void *key,
                    size_t bytes); // null if it was never added
size_t multiset_how_many(const Multiset *multiset, long number);

#endif
