#include "pending.h"

#include <stdlib.h>
#include <string.h>

#include "host_access.h"

// Past these, the oldest are forgotten, and only a finding can be lost.
enum { MOST_FOR_A_REGION = 128, MOST_STRETCHES = 1 << 20 };

static Work current;
static const Clock *before_current;
static ARRAY_OF(Region *) regions; // that may have any
static size_t stretches_held;
static bool streams_exist;

void pending_begin(Work work, const Clock *after) {
    current = work;
    before_current = after;
}

void pending_expect_streams(void) {
    streams_exist = true;
}

bool pending_wants(const Region *region) {
    return region->kind != EMU_SHARED && region->kind != EMU_HEAP &&
           (streams_exist || is_host_visible(region->kind));
}

const char *use_verb(Use use) {
    return use == USE_READ ? "reads" : use == USE_WRITE ? "writes" : "atomically updates";
}

static bool conflict(Use a, Use b) {
    return a == USE_WRITE || a != b;
}

// The first byte that both hold, or SIZE_MAX.
static size_t first_shared(const Footprint *footprint, const Stretch *stretches, size_t count) {
    size_t low = 0, high = footprint->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (footprint->stretches[middle].end <= stretches->start)
            low = middle + 1;
        else
            high = middle;
    }
    const Stretch *a = footprint->stretches + low, *b = stretches;
    while (a < footprint->stretches + footprint->count && b < stretches + count) {
        if (a->start < b->end && b->start < a->end) return GREATER(a->start, b->start);
        if (a->end <= b->start)
            a++;
        else
            b++;
    }
    return SIZE_MAX;
}

static void report(const Region *region, Use use, size_t byte, const Footprint *earlier) {
    if (!finding_begin(WARNING, "race between streams", current.place)) return;
    finding_say("%s%s %s byte %zu of %s,", current.kind, current.name, use_verb(use), byte,
                region_text(region).text);
    finding_say("which %s%s %s at %s, in another stream.", earlier->work.kind, earlier->work.name,
                use_verb(earlier->use), place_text(earlier->work.place).text);
    finding_end("Nothing orders two streams. Put both in one, or record an event after the first "
                "and make the "
                "second's stream wait for it with cudaStreamWaitEvent.");
}

static void unlink_footprint(Footprint **link) {
    Footprint *footprint = *link;
    *link = footprint->next;
    stretches_held -= footprint->count;
    free(footprint);
}

// Whatever would conflict with the older one conflicts with this too, and is no better ordered.
static bool is_superseded(const Footprint *older, Use use, const Touches *touches) {
    return older->work.stamp.stream == current.stamp.stream && older->use == use &&
           older->count == touches->count &&
           memcmp(older->stretches, touches->items, touches->count * sizeof(Stretch)) == 0;
}

void pending_add(Region *region, Use use, const Touches *touches) {
    if (!region->pending) *APPEND(regions) = region;
    size_t kept = 0;
    for (Footprint **link = &region->pending; *link;) {
        const Footprint *earlier = *link;
        if (conflict(use, earlier->use) && !clock_covers(before_current, earlier->work.stamp)) {
            const size_t byte = first_shared(earlier, touches->items, touches->count);
            if (byte != SIZE_MAX) report(region, use, byte, earlier);
        }
        if (is_superseded(earlier, use, touches) || ++kept >= MOST_FOR_A_REGION ||
            stretches_held > MOST_STRETCHES)
            unlink_footprint(link);
        else
            link = &(*link)->next;
    }
    const size_t count = LESSER(touches->count, MOST_STRETCHES / 2);
    Footprint *footprint = zeroed(1, sizeof *footprint + count * sizeof(Stretch));
    *footprint = (Footprint){region->pending, current, use, count};
    memcpy(footprint->stretches, touches->items, count * sizeof(Stretch));
    stretches_held += count;
    region->pending = footprint;
    host_access_reconsider(region);
}

void pending_retire(void) {
    size_t kept = 0;
    for (size_t i = 0; i < regions.count; i++) {
        Region *region = regions.items[i];
        const size_t held = stretches_held;
        for (Footprint **link = &region->pending; *link;) {
            if (clock_covers(&host_clock, (*link)->work.stamp))
                unlink_footprint(link);
            else
                link = &(*link)->next;
        }
        if (stretches_held != held) host_access_reconsider(region);
        if (region->pending) regions.items[kept++] = region;
    }
    regions.count = kept;
}

void pending_forget(Region *region) {
    for (size_t i = 0; region->pending && i < regions.count; i++)
        if (regions.items[i] == region) regions.items[i] = regions.items[--regions.count];
    while (region->pending)
        unlink_footprint(&region->pending);
    host_access_forget(region);
}

static bool host_shares_atomics;

void emu_host_shares_atomics(void) {
    host_shares_atomics = true;
}

const Footprint *pending_against_host(const Region *region, size_t start, size_t end, Use use) {
    const Footprint *footprint = region->pending;
    while (footprint && !(conflict(use, footprint->use) &&
                          !(host_shares_atomics && footprint->use != USE_WRITE) &&
                          first_shared(footprint, &(Stretch){start, end}, 1) != SIZE_MAX))
        footprint = footprint->next;
    return footprint;
}
