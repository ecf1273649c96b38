// Follows each cp.async or __pipeline_memcpy_async until the wait that covers it. Only then does
// its write count.
#include <string.h>

#include "device/memory/region_table.h"
#include "device/threads/call_stack.h"
#include "events/listener.h"
#include "races.h"

enum { MAX_COPIES = 64 };

typedef struct AsyncCopy {
    void *to;
    uint32_t bytes, batch;
    const void *code;
} AsyncCopy;

// One thread's, oldest first.
typedef struct InFlight {
    AsyncCopy *copies;
    uint32_t count, open_batch;
} InFlight;

static size_t attachment;

static void start(void) {
    attachment = attachment_reserve(ON_THREADS, sizeof(InFlight));
}

static InFlight *in_flight(void) {
    return attachment_at(&current_stack->attachments, attachment);
}

static void start_thread(void) {
    in_flight()->count = in_flight()->open_batch = 0;
}

static void complete_oldest(InFlight *own, uint32_t count) {
    for (const AsyncCopy *copy = own->copies; copy < own->copies + count; copy++) {
        Region *region = regions_containing(copy->to);
        if (region && region_holds(region, copy->to, copy->bytes))
            races_check(
                &(MemoryAccess){region, copy->to, copy->bytes, ACCESS_WRITE, BY_PTX, copy->code});
    }
    own->count -= count;
    memmove(own->copies, own->copies + count, own->count * sizeof(AsyncCopy));
}

static void issue(void *to, size_t bytes, const void *code) {
    InFlight *own = in_flight();
    if (!own->copies) own->copies = zeroed(MAX_COPIES, sizeof(AsyncCopy));
    if (own->count == MAX_COPIES) complete_oldest(own, 1);
    own->copies[own->count++] = (AsyncCopy){to, (uint32_t)bytes, own->open_batch, code};
}

static void commit(void) {
    in_flight()->open_batch++;
}

static void await(size_t batches_left) {
    InFlight *own = in_flight();
    uint32_t count = 0;
    while (count < own->count && own->copies[count].batch + batches_left < own->open_batch)
        count++;
    if (count) complete_oldest(own, count);
}

static void flush(void) {
    if (in_flight()->count) complete_oldest(in_flight(), in_flight()->count);
}

LISTENER(.async_copies_flushed = flush, .program_starting = start, .thread_starting = start_thread,
         .async_copy_issued = issue, .async_copies_committed = commit,
         .async_copies_awaited = await);
