// A number for each of some short runs of bytes. Each starts at 0.
#ifndef GRADER_TALLY_H
#define GRADER_TALLY_H

#include <stddef.h>
#include <stdint.h>

typedef struct Tally {
    struct TallySlot {
        uint64_t hash; // 0 if the slot is free
        long number;
    } * slots;
    size_t capacity;
} Tally;

Tally tally_make(size_t most_keys);
long *tally_add(Tally *tally, const void *key, size_t bytes);
long *tally_find(Tally *tally, const void *key, size_t bytes); // null if it was never added
size_t tally_how_many(const Tally *tally, long number);

#endif
