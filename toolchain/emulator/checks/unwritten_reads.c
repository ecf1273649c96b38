#include "unwritten_reads.h"

#include "block_primitives.h"
#include "events/source_line.h"
#include "runtime/copies.h"
#include "written.h"

enum { MOST_HELD = 16 };

// A launch may only be a warm-up. It was one if the memory is filled, and the kernel runs again,
// before anything is copied back. So without --sanitize, the finding waits to see.
typedef struct UnwrittenRead {
    Conflict read;
    Culprit culprit;
    const char *advice;
} UnwrittenRead;

static UnwrittenRead held[MOST_HELD];
static size_t held_count;

static void report(const UnwrittenRead *found, bool was_warm_up) {
    const Conflict *read = &found->read;
    const bool is_shared = read->region->kind == EMU_SHARED;
    if (!finding_begin_for(was_warm_up ? NOTE : WARNING,
                           was_warm_up ? "warm-up on unwritten device memory"
                           : is_shared ? "read of unwritten shared memory"
                                       : "read of unwritten device memory",
                           at_code(access_code(read->access)), found->culprit))
        return;
    finding_say("It %s byte %zu of %s, which %s has written.", access_verb(read->access.kind),
                read->offset, region_text(read->region).text,
                is_shared ? "no thread of this block" : "no copy, cudaMemset or kernel");
    region_say_origin(read->region);
    finding_end(was_warm_up ? "The kernel runs again once it is filled, so this is harmless if "
                              "nothing uses the first run's output."
                            : found->advice);
}

static void report_held(void) {
    messages_lock();
    const size_t count = held_count;
    held_count = 0;
    for (size_t i = 0; i < count; i++)
        report(&held[i], false);
    messages_unlock();
}

void unwritten_read_found(const Conflict *read) {
    const bool is_shared = read->region->kind == EMU_SHARED;
    const bool is_within_library = !source_line_of_call(access_code(read->access)).file;
    if (is_shared && (block_primitives_are_at_fault() ||
                      (is_within_library && block_primitives_explain_unwritten())))
        return;
    UnwrittenRead found = {
        *read, culprit_here(),
        is_shared
            ? "Shared memory starts with whatever was left there. Write every element that will be "
              "read, in threads past the end of the data too."
            : written_advice_for_read(read->region, read->offset)};
    found.culprit.thread = thread_of(read->access);
    for (size_t i = 0; i < held_count; i++)
        if (held[i].read.access.code == read->access.code) return;
    if (read->region->kind != EMU_DEVICE || emu_settings.checks == EMU_ALL_CHECKS ||
        emu_settings.is_example || held_count == MOST_HELD)
        report(&found, false);
    else
        held[held_count++] = found;
}

static bool is_excusing;

static void excuse_warm_ups(const Grid *grid) {
    is_excusing = true;
    for (size_t i = held_count; i-- > 0;) {
        const UnwrittenRead found = held[i];
        if (found.culprit.kernel != grid->kernel || !state_of(found.read.region)->is_filled_by_host)
            continue;
        held[i] = held[--held_count];
        report(&found, true);
    }
    is_excusing = false;
}

static void follow_copy(const CopiedRow *row) {
    if (row->source && (!row->target || is_host_visible(row->target->kind)))
        report_held();
    else if (row->target)
        state_of(row->target)->is_filled_by_host = held_count > 0;
}

static void before_release(Region *region) {
    if (region->kind == EMU_DEVICE) report_held();
}

// It may be the cause of the other finding, and so comes first.
static void before_finding(bool is_warning) {
    (void)is_warning;
    if (!is_excusing && !(emu_block && emu_block->is_replay)) report_held();
}

LISTENER(.grid_starting = excuse_warm_ups, .row_copied = follow_copy,
         .region_releasing = before_release, .finding_raised = before_finding,
         .program_ending = report_held);
