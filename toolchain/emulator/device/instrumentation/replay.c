#include "replay.h"

#include "device/builtins/print_buffer.h"
#include "device/memory/undo_log.h"
#include "device/threads/scheduler.h"

enum { REPLAYS_FOR_A_PLACE = 16, LONGEST_UNDO_LOG = 1 << 18 };
enum { QUICK_TIME = 256 }; // which is counted every few thousand iterations of loops

static _Thread_local struct {
    uint64_t number;
    size_t printed_before;
} block;

static uint64_t original_output, time_taken, time_allowed;
static Variation varied;

void replay_note_block(uint64_t number) {
    block.number = number;
    block.printed_before = print_position();
    time_taken = 0;
}

void replay_count_time(void) {
    if (++time_taken > time_allowed) block_abandon_if_replay();
}

bool replay_is_affordable_at(uint64_t place) {
    static Map replays;
    void **count = map_slot(&replays, place | 1);
    *count = (void *)((uintptr_t)*count + 1);
    return (uintptr_t)*count <= REPLAYS_FOR_A_PLACE;
}

static uint64_t output_digest(size_t first_entry, size_t first_printed) {
    return hash_mix(undo_log_digest(first_entry), print_digest(first_printed));
}

static int64_t undefined_value(EmuSite source) {
    return varied.source.file && block_same_site(source, varied.source) ? varied.value : 0;
}

int64_t replay_unset_value(EmuSite variable) {
    return varied.is_for_all_locals ? varied.value : undefined_value(variable);
}

bool replay_is_quick(void) {
    return time_taken < QUICK_TIME;
}

bool replay_begin(void) {
    if (!undo_log_is_whole() || undo_log_length() > LONGEST_UNDO_LOG) return false;
    original_output = output_digest(0, block.printed_before);
    time_allowed = 2 * time_taken + 2;
    undo_log_undo(0);
    emu_block->undefined_value = undefined_value;
    return true;
}

bool replay_gives_same_output(Variation variation) {
    const size_t entries = undo_log_length(), printed = print_position();
    varied = variation;
    time_taken = 0;
    emu_block->is_replay = true;
    emu_block->is_announced = false;
    const bool same =
        block_run_range(block.number, 1) && output_digest(entries, printed) == original_output;
    emu_block->is_replay = false;
    emu_block->is_announced = true;
    undo_log_undo(entries);
    undo_log_truncate(entries);
    print_rewind(printed);
    return same;
}

void replay_end(void) {
    undo_log_redo(0);
}

static void abandon_at_finding(bool is_warning) {
    (void)is_warning;
    block_abandon_if_replay();
}

LISTENER(.finding_raised = abandon_at_finding);
