// Reports a copy that overruns a buffer from malloc or new, and CUDA memory that is given to free.
// Only a fixed number of buffers is remembered, the larger first, so a busy host is hardly slowed.
#include <sys/mman.h>
#include <unistd.h>

#include "device/memory/arena.h"
#include "device/memory/region_table.h"
#include "events/services.h"
#include "runtime/call.h"
#include "runtime/copies.h"

enum { SLOTS = 509 };

static struct Buffer {
    const char *start;
    size_t bytes, header;
    const void *made_at;
} buffers[SLOTS];

static struct Buffer *slot_for(const void *start) {
    return &buffers[(uintptr_t)start / 16 % SLOTS];
}

// malloc keeps a block's size just before it. If that has changed, a library has freed the block.
__attribute__((no_sanitize_address)) static size_t header_of(const void *start) {
    return ((const volatile size_t *)start)[-1] & ~(size_t)7;
}

static bool is_still_allocated(const struct Buffer *buffer) {
    const uintptr_t page = (uintptr_t)(buffer->start - 1) & -(uintptr_t)sysconf(_SC_PAGESIZE);
    return msync((void *)page, 1, MS_ASYNC) == 0 && header_of(buffer->start) == buffer->header;
}

static void remember(void *start, size_t bytes, const void *code) {
    struct Buffer *slot = slot_for(start);
    if (start && (bytes >= slot->bytes || slot->start == start))
        *slot = (struct Buffer){start, bytes, header_of(start), code};
}

static void forget(void *start, const void *code) {
    if (UNLIKELY(arena_holds(start))) {
        const Region *region = arena_region_near(start);
        finding_begin(FATAL, "memory freed by the wrong call", at_code(code));
        finding_say("The C library is asked to free %s.",
                    region ? region_text(region).text : "the device's memory");
        if (region) region_say_origin(region);
        finding_end_fatal(region && region->kind == EMU_PINNED ? "Free it with cudaFreeHost."
                                                               : "Free it with cudaFree.");
    }
    if (slot_for(start)->start == start) *slot_for(start) = (struct Buffer){0};
}

static const struct Buffer *holder_of(const char *address) {
    if (slot_for(address)->start == address) return slot_for(address);
    for (size_t i = 0; i < SLOTS; i++)
        if (is_within(address, buffers[i].start, buffers[i].bytes)) return &buffers[i];
    return NULL;
}

// How many of these bytes fit in the buffer. If not all do, that is reported.
static size_t room_in(const EmuBuffer *buffer, size_t bytes, bool writes) {
    const struct Buffer *holder = holder_of(buffer->pointer);
    size_t room =
        holder ? (size_t)(holder->start + holder->bytes - (const char *)buffer->pointer) : SIZE_MAX;
    if (room < bytes && !is_still_allocated(holder)) room = SIZE_MAX;
    const bool by_malloc = room < bytes;
    room = LESSER(room, buffer->room);
    if (room >= bytes) return bytes;
    if (finding_begin(WARNING, "copy past the end of a host buffer", call_place())) {
        finding_say("%s %s %zu bytes, where the host's buffer has room for %zu.", call_name(),
                    writes ? "writes" : "reads", bytes, room);
        if (by_malloc)
            finding_say("That memory was allocated at %s.",
                        place_text(at_code(holder->made_at)).text);
        finding_end(room == sizeof(void *)
                        ? "If the buffer is a pointer, pass the pointer itself, with no &."
                        : "Make the buffer as large as the copy. malloc counts bytes: n * "
                          "sizeof(element).");
    }
    return room;
}

// Going on past the buffer would wreck the host's heap, and hide the cause.
static void fit_side(CopyRequest *request, Side side, size_t known_room, bool writes) {
    if (regions_containing(side.start)) return;
    const size_t bytes = copy_span(side, request->extent),
                 room = room_in(&(EmuBuffer){side.start, known_room, side.element}, bytes, writes);
    if (room < bytes) copy_shorten(request, room);
}

void fit_copy_to_host_buffers(CopyRequest *request) {
    if (!is_observed() || emu_settings.runs_only_sample) return;
    fit_side(request, request->to, request->to_room, true);
    fit_side(request, request->from, request->from_room, false);
}

LISTENER(.host_allocated = remember, .host_freeing = forget);
