#include "arena.h"

#include <sys/mman.h>

#include "support/budget.h"

enum {
    UNIT = 1 << ARENA_UNIT_SHIFT,
    ROOMY_ALLOCATIONS = 2048, // after so many, small ones share pages
    SLOT_STEP = 256,
    SLOT_REDZONE = 32,
    SLOT_CLASSES = 64,
    CLASSES = SLOT_CLASSES + 32, // then spans of 2^n units
    QUARANTINE_LENGTH = 4096,    // in later frees
    LARGEST_KEPT_WARM = 32 << 20,
};

// The kernel's cost of handing a page over again.
static const double SECONDS_FOR_A_PAGE = 1e-6;

Arena arena;

static struct Class {
    Region *free;
    Span *filling;
} classes[2][CLASSES];

static struct {
    Region *oldest, *newest;
    size_t count;
} quarantine;

void arena_reserve(void) {
    for (size_t bytes = (size_t)1 << 41; !arena.base; bytes /= 2) {
        if (bytes < (size_t)256 * UNIT)
            give_up("the emulator's checks need more address space. Raise ulimit -v, or use "
                    "--no-sanitize.");
        char *base =
            mmap(NULL, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (base != MAP_FAILED)
            arena = (Arena){base, bytes, {0, 0}, zeroed(bytes / UNIT, sizeof(Span *)), false};
    }
}

// The device's half starts out closed: see protection.h.
static Span *add_span(bool host_visible, size_t bytes, size_t slot_bytes) {
    size_t *used = &arena.used[host_visible];
    if (bytes > arena.bytes / 2 - *used) return NULL;
    char *start = arena.base + host_visible * (arena.bytes / 2) + *used;
    if (host_visible && mprotect(start, bytes, PROT_READ | PROT_WRITE) != 0) return NULL;
    Span *span = zeroed(1, sizeof *span + (slot_bytes ? bytes / slot_bytes : 1) * sizeof(Region));
    *span = (Span){start, bytes, slot_bytes, 0, host_visible};
    for (size_t at = 0; at < bytes; at += UNIT)
        arena.spans[(size_t)(start + at - arena.base) / UNIT] = span;
    *used += bytes;
    return span;
}

static size_t span_class(size_t bytes) {
    size_t log2 = 0;
    while ((size_t)UNIT << log2 < bytes)
        log2++;
    return SLOT_CLASSES + log2;
}

static Region *take(bool host_visible, size_t number) {
    struct Class *class = &classes[host_visible][number];
    Region *region = class->free;
    if (region) {
        class->free = region->next;
        return region;
    }
    const size_t slot_bytes = number < SLOT_CLASSES ? (number + 1) * SLOT_STEP : 0;
    Span *span = class->filling;
    if (!span || !slot_bytes || span->slots_used == UNIT / slot_bytes)
        span = class->filling = add_span(
            host_visible, (size_t)UNIT << (slot_bytes ? 0 : number - SLOT_CLASSES), slot_bytes);
    if (!span) return NULL;
    region = &span->regions[span->slots_used];
    region->base = span->start + span->slots_used++ * slot_bytes;
    return region;
}

static void make_available(Region *region) {
    const Span *span = arena_span(region->base);
    struct Class *class =
        &classes[!arena_is_device_only(region->base)]
                [span->slot_bytes ? span->slot_bytes / SLOT_STEP - 1 : span_class(span->bytes)];
    region->next = class->free;
    class->free = region;
    arena.has_recycled = true;
}

static void recycle_oldest(void) {
    Region *oldest = quarantine.oldest;
    quarantine.oldest = oldest->next;
    quarantine.count--;
    make_available(oldest);
}

// When addresses run short, freed memory leaves quarantine early.
static Region *take_or_recycle(bool host_visible, size_t number) {
    Region *region;
    while (!(region = take(host_visible, number)) && quarantine.count > 0)
        recycle_oldest();
    return region;
}

Region *arena_allocate(size_t bytes, EmuMemoryKind kind) {
    static size_t allocations;
    static unsigned serial;
    if (bytes > arena.bytes / 8) return NULL;
    const bool has_room = arena.used[0] + arena.used[1] < arena.bytes / 8;
    const bool roomy = kind != EMU_HEAP &&
                       (kind == EMU_SHARED || (++allocations <= ROOMY_ALLOCATIONS && has_room));
    const bool in_slot = !roomy && bytes + SLOT_REDZONE <= SLOT_CLASSES * SLOT_STEP;
    const size_t gap = roomy ? GREATER(UNIT, round_up(bytes / 2, UNIT)) : UNIT / 4;
    Region *region = take_or_recycle(is_host_visible(kind) || kind == EMU_SHARED,
                                     in_slot ? (bytes + SLOT_REDZONE - 1) / SLOT_STEP
                                             : span_class(bytes + 2 * gap));
    if (!region) return NULL;
    *region = (Region){.base = in_slot ? region->base : arena_span(region->base)->start + gap,
                       .bytes = bytes,
                       .kind = kind,
                       .serial = ++serial,
                       .live = true};
    return region;
}

void arena_release(Region *region) {
    const Span *span = arena_span(region->base);
    region->live = false;
    region->next = NULL;
    if (!span->slot_bytes) {
        // Out of budget, a program that allocates in a loop gets the same warm pages each time.
        if (!budget_allows_guarding() && region->bytes <= LARGEST_KEPT_WARM) {
            make_available(region);
            return;
        }
        const double start = seconds_now();
        madvise(span->start, span->bytes, MADV_DONTNEED);
        budget_spend_on_guarding(seconds_now() - start +
                                 SECONDS_FOR_A_PAGE * (double)region->bytes / PAGE_BYTES);
    }
    *(quarantine.count++ ? &quarantine.newest->next : &quarantine.oldest) = region;
    quarantine.newest = region;
    if (quarantine.count > QUARANTINE_LENGTH) recycle_oldest();
}

void arena_for_each(void (*visit)(Region *region)) {
    for (size_t half = 0; half < 2; half++) {
        const char *start = arena.base + half * (arena.bytes / 2);
        for (const char *at = start; at < start + arena.used[half]; at += arena_span(at)->bytes) {
            Span *span = arena_span(at);
            for (size_t i = 0; i < span->slots_used; i++)
                if (span->regions[i].live) visit(&span->regions[i]);
        }
    }
}
