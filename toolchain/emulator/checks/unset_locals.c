// A local variable that is declared with no value is 0 in a checked block, and anything on a GPU.
// So a kernel's first and last blocks are replayed with other values, to see if the output changes.
#include "device/instrumentation/replay.h"
#include "device/threads/block.h"
#include "events/finding.h"

enum { MOST_VARIABLES = 16 };

// Each byte gets it. Large and positive, then large and negative, for an integer or a real.
static const int others[] = {0x4B, 0xCB};

typedef struct Unset {
    EmuSite variable; // its name, and its line
    const char *file;
} Unset;

static Unset unset[MOST_VARIABLES];
static unsigned unset_count;
static bool is_watched;
static unsigned long findings_before;

// A guard that leaves a variable unset does so in the last block.
static void start_block(uint64_t number, uint64_t sample_weight) {
    (void)sample_weight;
    unset_count = 0;
    is_watched = number == 0 || number + 1 == emu_block->grid->block_count;
    findings_before = finding_count_in_kernels();
}

static void note(EmuSite variable, const char *file) {
    for (unsigned i = 0; i < unset_count; i++)
        if (block_same_site(variable, unset[i].variable)) return;
    if (is_watched && unset_count < MOST_VARIABLES) unset[unset_count++] = (Unset){variable, file};
}

static bool changes_the_output(Variation variation) {
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        variation.value = others[i];
        if (!replay_gives_same_output(variation)) return true;
    }
    return false;
}

// Null if none matters. A block that reads the clock differs from itself, and so proves nothing.
static const Unset *find_culprit(void) {
    if (!changes_the_output((Variation){.is_for_all_locals = true}) ||
        !replay_gives_same_output((Variation){0}))
        return NULL;
    for (const Unset *each = unset; each < unset + unset_count; each++)
        if (changes_the_output((Variation){.source = each->variable})) return each;
    return NULL;
}

static void end_block(void) {
    const Grid *grid = emu_block->grid;
    if (unset_count == 0 || finding_count_in_kernels() != findings_before || !replay_is_quick() ||
        !replay_is_affordable_at(hash_mix((uintptr_t)grid->kernel, 0)) || !replay_begin())
        return;
    const Unset *culprit = find_culprit();
    replay_end();
    if (!culprit ||
        !finding_begin_in(WARNING, "local variable used before it is set",
                          at_site((EmuSite){culprit->file, culprit->variable.line}), (uint3){0}))
        return;
    finding_say("%s is declared with no value, so on a GPU it starts as whatever was left there. "
                "The kernel's output depends on that.",
                culprit->variable.file);
    finding_end("Give it a first value, as in `float sum = 0;` or `float sums[4] = {};`. For a "
                "wmma fragment, call fill_fragment.");
}

LISTENER(.block_starting = start_block, .local_left_unset = note, .block_ended = end_block);
