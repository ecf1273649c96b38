// Notes a line that allocates again and again into the same pointer, and never frees.
#include "device/memory/region.h"
#include "events/listener.h"
#include "events/source_line.h"

// A helper that allocates a program's few arrays is no leak.
enum { AGAIN_AND_AGAIN = 8 };

typedef struct Allocator {
    const void *code, *kept_in;
    size_t overwritten, count, bytes;
    bool frees;
} Allocator;

static Map by_code;
static ARRAY_OF(Allocator *) in_order;

static Allocator *allocator_of(const Region *region) {
    void **slot = map_slot(&by_code, (uintptr_t)region->made_at | 1);
    if (!*slot) *slot = *APPEND(in_order) = zeroed(1, sizeof(Allocator));
    return *slot;
}

static void count_allocation(const Region *region, const void *kept_in) {
    Allocator *allocator = allocator_of(region);
    allocator->overwritten += allocator->kept_in == kept_in;
    allocator->code = region->made_at;
    allocator->kept_in = kept_in;
    allocator->count++;
    allocator->bytes += region->bytes;
}

static void count_free(const Region *region) {
    allocator_of(region)->frees = true;
}

static void report(void) {
    for (size_t i = 0; i < in_order.count; i++) {
        const Allocator *allocator = in_order.items[i];
        if (allocator->frees || allocator->overwritten + 1 < AGAIN_AND_AGAIN ||
            !source_line_of_call(allocator->code).file || // a library's own business
            !finding_begin(NOTE, "memory leak", at_code(allocator->code)))
            continue;
        finding_say("This line allocated %zu times, %zu bytes in all, and none of it was freed.",
                    allocator->count, allocator->bytes);
        finding_end("Call cudaFree when each is done with, or allocate once, before the loop.");
    }
}

LISTENER(.allocation_made = count_allocation, .allocation_freed = count_free,
         .program_ending = report);
