// Files that one marking leaves in the cache, to save the next one time. With no cache, it builds.
#ifndef GRADER_KEPT_H
#define GRADER_KEPT_H

#include <stdbool.h>
#include <stdint.h>

typedef struct Kept {
    const char *folder, *name; // the first is null if there is no cache
} Kept;

// The hash is of all that the file was made from. Only the latest file of each kind is kept.
Kept kept_as(const char *kind, uint64_t hash);

bool kept_fetch(Kept kept, const char *to);
void kept_store(Kept kept, const char *from);

#endif
