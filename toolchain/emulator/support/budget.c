#include "budget.h"

#include <inttypes.h>
#include <math.h>

static const double KERNEL_SECONDS = 1.6, RESERVE_SECONDS = 0.4, GUARDING_SECONDS = 0.4;

// Each second of unchecked work earns this much more, so that a long run is sampled to its end.
static const double EARNED = 0.15;

static double kernel_seconds_spent, guarding_seconds_spent;
static uint64_t checked_blocks, unchecked_blocks;
static const char *also_skipped = "";

static bool is_unlimited(void) {
    return emu_settings.checks == EMU_ALL_CHECKS;
}

double budget_for_launch(bool is_new_kernel) {
    if (is_unlimited()) return INFINITY;
    return KERNEL_SECONDS + (is_new_kernel ? RESERVE_SECONDS : 0) - kernel_seconds_spent;
}

void budget_spend_on_kernel(double checked_seconds, double unchecked_seconds) {
    kernel_seconds_spent += checked_seconds - EARNED * unchecked_seconds;
}

bool budget_allows_guarding(void) {
    return is_unlimited() || guarding_seconds_spent < GUARDING_SECONDS;
}

void budget_spend_on_guarding(double seconds) {
    guarding_seconds_spent += seconds;
}

void budget_count_blocks(uint64_t checked, uint64_t unchecked) {
    checked_blocks += checked;
    unchecked_blocks += unchecked;
}

void budget_note_skipped(const char *what) {
    also_skipped = what;
}

void budget_report(void) {
    const Phrase blocks = phrase("%" PRIu64 " of %" PRIu64 " blocks", unchecked_blocks,
                                 unchecked_blocks + checked_blocks);
    const char *first = unchecked_blocks ? blocks.text : also_skipped;
    const char *second = budget_allows_guarding() ? "" : "the host's later use of device memory";
    if ((*first || *second) && !emu_settings.is_example && !emu_settings.runs_only_sample)
        tell("to save time, %s%s%s went unchecked. --sanitize checks everything.", first,
             *first && *second ? " and " : "", second);
}
