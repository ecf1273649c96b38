// A shuffle from a lane that takes no part gives an undefined value. That is harmless unless the
// program uses it, so the block is replayed with other values there, to see if its output changes.
#include "device/instrumentation/replay.h"
#include "device/threads/block.h"
#include "events/finding.h"

enum { MAX_SITES = 4 };

// Large and positive, then large and negative, as an integer or a real of any width.
static const int64_t others[] = {0x4B4B4B4B4B4B4B4B, (int64_t)0xCBCBCBCBCBCBCBCB};

typedef struct Suspect {
    EmuSite site;
    uint3 thread;
    unsigned source_lane;
    const char *why;
} Suspect;

static Suspect suspects[MAX_SITES];
static unsigned suspect_count;
static _Thread_local unsigned long findings_before;

static void start_block(uint64_t number, uint64_t sample_weight) {
    (void)number, (void)sample_weight;
    suspect_count = 0;
    findings_before = finding_count_in_kernels();
}

static void add_suspect(EmuSite site, uint3 thread, unsigned source_lane, const char *why) {
    for (unsigned i = 0; i < suspect_count; i++)
        if (block_same_site(site, suspects[i].site)) return;
    if (suspect_count < MAX_SITES)
        suspects[suspect_count++] = (Suspect){site, thread, source_lane, why};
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

static bool changes_the_output(EmuSite site) {
    // A block that reads the clock differs from itself, and so proves nothing.
    if (!replay_is_affordable_at(hash_mix((uintptr_t)site.file, site.line)) ||
        !replay_gives_same_output((Variation){site, 0, false}))
        return false;
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (!replay_gives_same_output((Variation){site, others[i], false})) return true;
    return false;
}

static void end_block(void) {
    if (suspect_count == 0 || finding_count_in_kernels() != findings_before || !replay_begin())
        return;
    unsigned guilty = 0;
    while (guilty < suspect_count && !changes_the_output(suspects[guilty].site))
        guilty++;
    replay_end();
    if (guilty < suspect_count) report(&suspects[guilty]);
}

LISTENER(.block_starting = start_block, .undefined_shuffle = add_suspect, .block_ended = end_block);
