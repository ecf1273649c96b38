#include "undefined_lanes.h"

#include "journal.h"
#include "profile/collect.h"
#include "report/finding.h"
#include "runtime/print.h"
#include "runtime/shared.h"
#include "threads/block.h"

enum { MAX_SITES = 4, TRIALS_FOR_A_SITE = 16 };

// Large and positive, then large and negative, as an integer or a real of any width.
static const int64_t others[] = {0x4B4B4B4B4B4B4B4B, (int64_t)0xCBCBCBCBCBCBCBCB};

typedef struct Suspect {
    EmuSite site;
    uint3 thread;
    unsigned source_lane;
    const char *why;
} Suspect;

bool undefined_lanes_in_trial;
static Suspect suspects[MAX_SITES];
static unsigned suspect_count;
static struct {
    const Suspect *suspect;
    int64_t value;
} trial;
static uint64_t time_taken, time_allowed;

void undefined_lanes_start_block(void) {
    suspect_count = 0;
    time_taken = 0;
}

int64_t undefined_lanes_value(EmuSite site, uint3 thread, unsigned source_lane, const char *why) {
    if (undefined_lanes_in_trial)
        return trial.suspect && block_same_site(site, trial.suspect->site) ? trial.value : 0;
    for (unsigned i = 0; i < suspect_count; i++)
        if (block_same_site(site, suspects[i].site)) return 0;
    if (suspect_count < MAX_SITES)
        suspects[suspect_count++] = (Suspect){site, thread, source_lane, why};
    return 0;
}

void undefined_lanes_end_trial_if_any(void) {
    if (undefined_lanes_in_trial) block_abandon();
}

void undefined_lanes_count_time(void) {
    if (++time_taken > time_allowed) undefined_lanes_end_trial_if_any();
}

static uint64_t output_digest(size_t first_entry, size_t first_printed) {
    return hash_mix(journal_digest(first_entry), print_digest(first_printed));
}

static bool gives(uint64_t digest, uint64_t block_number, const Suspect *suspect, int64_t value) {
    const size_t entries = journal_length(), printed = print_position();
    trial.suspect = suspect;
    trial.value = value;
    time_taken = 0;
    undefined_lanes_in_trial = true;
    const bool same = block_run_range(block_number, 1) && output_digest(entries, printed) == digest;
    undefined_lanes_in_trial = false;
    journal_undo(entries);
    journal_truncate(entries);
    print_rewind(printed);
    return same;
}

static void report(const Suspect *suspect) {
    if (!finding_begin_in(WARNING, "shuffle from a lane that takes no part", at_site(suspect->site),
                          suspect->thread))
        return;
    finding_say("It reads from lane %u, which %s. That value is undefined, and the kernel's output "
                "depends on it.",
                suspect->source_lane, suspect->why);
    finding_end("Let all 32 lanes make the call, and give the spare ones a value that changes "
                "nothing, such as 0 for a sum.");
}

static bool has_trials_left(uint64_t place) {
    static Map trials;
    void **count = map_slot(&trials, place | 1);
    *count = (char *)*count + 1;
    return (uintptr_t)*count <= TRIALS_FOR_A_SITE;
}

static bool was_collecting;

static bool begin_trials(size_t printed_before, uint64_t *digest) {
    if (!journal_is_whole() || journal_length() > 1 << 18) return false;
    *digest = output_digest(0, printed_before);
    was_collecting = profile_is_collecting;
    profile_is_collecting = false;
    time_allowed = 2 * time_taken + 2;
    journal_undo(0);
    return true;
}

static void end_trials(void) {
    journal_redo(0);
    profile_is_collecting = was_collecting;
}

void undefined_lanes_try_others(uint64_t block_number, size_t printed_before) {
    uint64_t digest;
    if (suspect_count == 0 || !begin_trials(printed_before, &digest)) return;
    const Suspect *guilty = NULL;
    for (const Suspect *suspect = suspects; suspect < suspects + suspect_count && !guilty;
         suspect++) {
        // A block that reads the clock differs by itself, and proves nothing.
        if (!has_trials_left(hash_mix((uintptr_t)suspect->site.file, suspect->site.line)) ||
            !gives(digest, block_number, suspect, 0))
            continue;
        for (size_t i = 0; i < COUNT_OF(others); i++)
            if (!gives(digest, block_number, suspect, others[i])) guilty = suspect;
    }
    end_trials();
    if (guilty) report(guilty);
}

bool undefined_shared_matters(uint64_t block_number, size_t printed_before, const void *code) {
    static const int bytes[] = {0, 0x4B, 0xCB, 0xFF}; // the last is a NaN, which survives * 0
    uint64_t digest;
    if (!has_trials_left(hash_mix(0, (uintptr_t)code))) return false;
    if (!begin_trials(printed_before, &digest)) return true;
    bool matters = false;
    for (size_t i = 0; i < COUNT_OF(bytes) && !matters; i++) {
        shared_fill(bytes[i]);
        matters = !gives(digest, block_number, NULL, 0);
    }
    end_trials();
    return matters;
}
