#include "pending.h"

#include <stdlib.h>
#include <string.h>

#include "events/listener.h"
#include "runtime/call.h"
#include "runtime/streams.h"
#include "support/hardware.h"

// Past these, the oldest are forgotten, and only a finding can be lost.
enum { MOST_FOR_A_REGION = 128, MOST_STRETCHES = 1 << 20 };

static Work current;
static const Clock *before_current;
static ARRAY_OF(Region *) regions; // that may have any
static size_t stretches_held;
static bool streams_exist;
static void (*on_change)(Region *region);

void pending_on_change(void (*callback)(Region *region)) {
    on_change = callback;
}

static void start_work(const Work *work, const Clock *after) {
    current = *work;
    before_current = after;
}

static void expect_streams(void) {
    streams_exist = true;
}

// From Hopper on, a kernel may also overlap the one before it in its own stream.
bool pending_wants(const Region *region) {
    // Each device has its own values in a variable's one region, so their uses never meet.
    if (device_count() > 1 && is_device_variable(region)) return false;
    return region->kind != EMU_SHARED && region->kind != EMU_HEAP &&
           (streams_exist || device_count() > 1 || emulated_device.capability >= 90 ||
            is_host_visible(region->kind));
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

// Whether the new footprint repeats an older one of the same stream, which is then not needed.
static bool is_superseded(const Footprint *older, Use use, const Touches *touches) {
    return older->work.stamp.stream == current.stamp.stream && older->use == use &&
           older->count == touches->count &&
           memcmp(older->stretches, touches->items, touches->count * sizeof(Stretch)) == 0;
}

void pending_add(Region *region, Use use, const Touches *touches) {
    if (!state_of(region)->pending) *APPEND(regions) = region;
    size_t kept = 0;
    for (Footprint **link = &state_of(region)->pending; *link;) {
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
    *footprint = (Footprint){state_of(region)->pending, current, use, count};
    memcpy(footprint->stretches, touches->items, count * sizeof(Stretch));
    stretches_held += count;
    state_of(region)->pending = footprint;
    on_change(region);
}

static void add_operand(Region *region, const Operand *operand) {
    static Touches touches;
    const struct cudaExtent extent = operand->extent;
    touches.count = 0;
    for (size_t row = 0; pending_wants(region) && row < extent.height * extent.depth; row++) {
        const size_t start = (size_t)(row_at(operand->side, extent, row) - region->base);
        touches_add(&touches, start, start + extent.width);
    }
    if (touches.count)
        pending_add(region, operand->use == USE_READ ? USE_READ : USE_WRITE, &touches);
}

static void retire_finished(bool is_implied) {
    (void)is_implied;
    size_t kept = 0;
    for (size_t i = 0; i < regions.count; i++) {
        Region *region = regions.items[i];
        const size_t held = stretches_held;
        for (Footprint **link = &state_of(region)->pending; *link;) {
            if (host_has_waited_for((*link)->work.stamp))
                unlink_footprint(link);
            else
                link = &(*link)->next;
        }
        if (stretches_held != held) on_change(region);
        if (state_of(region)->pending) regions.items[kept++] = region;
    }
    regions.count = kept;
}

static void forget(Region *region) {
    for (size_t i = 0; state_of(region)->pending && i < regions.count; i++)
        if (regions.items[i] == region) regions.items[i] = regions.items[--regions.count];
    while (state_of(region)->pending)
        unlink_footprint(&state_of(region)->pending);
}

static bool host_shares_atomics;

static void share_atomics(void) {
    host_shares_atomics = true;
}

const Footprint *pending_against_host(const Region *region, size_t start, size_t end, Use use) {
    const Footprint *footprint = state_of(region)->pending;
    while (footprint && !(conflict(use, footprint->use) &&
                          !(host_shares_atomics && footprint->use != USE_WRITE) &&
                          first_shared(footprint, &(Stretch){start, end}, 1) != SIZE_MAX))
        footprint = footprint->next;
    return footprint;
}

const Footprint *pending_just_before(const Region *region, size_t start, size_t end, Use use,
                                     Stamp stamp) {
    for (const Footprint *each = state_of(region)->pending; each; each = each->next)
        if (each->work.stamp.stream == stamp.stream && each->work.stamp.tick + 1 == stamp.tick &&
            conflict(use, each->use) && first_shared(each, &(Stretch){start, end}, 1) != SIZE_MAX)
            return each;
    return NULL;
}

static void check_free(Region *region, const Clock *finished_before) {
    const Footprint *user = state_of(region)->pending;
    while (user && clock_covers(finished_before, user->work.stamp))
        user = user->next;
    if (!user || !finding_begin(WARNING, "memory freed while another stream uses it", call_place()))
        return;
    finding_say("cudaFreeAsync frees %s,", region_text(region).text);
    finding_say("which %s%s %s at %s, in another stream.", user->work.kind, user->work.name,
                use_verb(user->use), place_text(user->work.place).text);
    finding_end("Free it in the stream that uses it last. Or record an event there, and have this "
                "stream wait for it with cudaStreamWaitEvent.");
}

LISTENER(.free_queued = check_free, .stream_created = expect_streams, .work_starting = start_work,
         .operand_used = add_operand, .host_waited = retire_finished, .region_releasing = forget,
         .system_atomic_used = share_atomics);
