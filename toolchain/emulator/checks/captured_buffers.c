// A captured copy keeps only the address of its buffer on the host. Reports one that is gone by the
// time that the graph runs: it has been freed, or was a variable of a function that has returned.
#include <malloc.h>
#include <pthread.h>

#include "device/memory/arena.h"
#include "device/memory/region_table.h"
#include "runtime/call.h"
#include "runtime/capture.h"
#include "runtime/copies.h"

enum { MOST_BUFFERS = 256, STACK_BYTES = 8 << 20 };

// Any thread's free() reads these, without the runtime's lock.
static struct Buffer {
    const char *start;
    const void *copied_at, *freed_at;
    bool is_on_stack;
    pthread_t thread;
} buffers[MOST_BUFFERS];
static size_t buffer_count;

static const void *top_of_stack; // of the function that launches the graph, until that call returns

static struct Buffer *buffer_at(const void *start) {
    for (size_t i = 0; i < buffer_count; i++)
        if (buffers[i].start == start) return &buffers[i];
    return NULL;
}

static void remember(const char *start) {
    const Region *region = regions_containing(start);
    if (region && region->kind != EMU_PINNED) return;
    struct Buffer *buffer = buffer_at(start);
    if (!buffer && capture_is_under_way() && buffer_count < MOST_BUFFERS)
        buffer = &buffers[buffer_count++];
    if (buffer)
        *buffer = (struct Buffer){
            start, call_place().code, NULL,
            is_within(start, __builtin_frame_address(0), STACK_BYTES) && !region, pthread_self()};
}

static void note_copy(const CopyRequest *request) {
    remember(request->to.start);
    remember(request->from.start);
}

static void mark_freed(const void *start, size_t bytes, const void *code) {
    for (size_t i = 0; i < buffer_count; i++)
        if (is_within(buffers[i].start, start, bytes) && !buffers[i].freed_at)
            buffers[i].freed_at = code;
}

static void note_free(void *start, const void *code) {
    if (buffer_count && start && !arena_holds(start))
        mark_freed(start, malloc_usable_size(start), code);
}

static void note_release(Region *region) {
    mark_freed(region->base, region->bytes, region->freed_at);
}

static void check(const void *start, const char *verb) {
    const struct Buffer *buffer = buffer_at(start);
    const bool has_returned = buffer && buffer->is_on_stack && start < top_of_stack &&
                              pthread_equal(buffer->thread, pthread_self());
    if (!buffer || (!buffer->freed_at && !has_returned) ||
        !finding_begin(WARNING, "captured copy whose host buffer is gone",
                       at_code(buffer->copied_at)))
        return;
    finding_say(
        "A graph keeps only the buffer's address, and %s it at each launch. By the launch at "
        "%s, %s.",
        verb, place_text(call_place()).text,
        has_returned ? "the function that held the buffer has returned"
                     : "the buffer has been freed");
    finding_end("Keep the buffer until the graph has run for the last time.");
}

static void check_row(const CopiedRow *row) {
    if (!top_of_stack) return;
    check(row->from, "reads");
    check(row->to, "writes");
}

static void start_launch(const void *top) {
    top_of_stack = top;
}

static void end_call(void) {
    top_of_stack = NULL;
}

LISTENER(.copy_requested = note_copy, .host_freeing = note_free, .region_releasing = note_release,
         .graph_launching = start_launch, .row_copied = check_row, .host_resuming = end_call);
