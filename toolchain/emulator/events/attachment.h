// Room for a listener's own state in each region and each thread, so that the device's records need
// no field for it:
//
//   static size_t offset;
//   offset = attachment_reserve(ON_REGIONS, sizeof(Mine));   // in program_starting
//   Mine *mine = attachment_at(&region->attachments, offset);
//
// It starts as zeros. A thread's is inherited by the next thread that runs on the same stack.
#ifndef EMU_ATTACHMENT_H
#define EMU_ATTACHMENT_H

#include "support/base.h"

typedef struct Attachments {
    uint64_t words[10];
} Attachments;

typedef enum AttachedTo { ON_REGIONS, ON_THREADS } AttachedTo;

size_t attachment_reserve(AttachedTo owner, size_t bytes);

static inline void *attachment_at(const Attachments *attachments, size_t offset) {
    return (char *)attachments + offset;
}

#endif
