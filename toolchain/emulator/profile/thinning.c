#include "thinning.h"

// A run is long enough to show reuse from one iteration to the next.
enum { RUN = 8, RUNS_TO_DOUBLE = 8, FIRST_THINNED = 2 * RUN };

// Every lane must count the same iterations, so the first to reach one decides for them all.
typedef union Progress {
    struct {
        uint8_t reached, thinned_from, skipped_from; // each the log of a power of two, or 0
    };
    void *packed;
} Progress;

static Map loops;
static bool may_skip;

void thinning_begin_block(void) {
    map_clear(&loops);
    may_skip = true;
}

void thinning_forbid_skipping(void) {
    may_skip = false;
}

bool thinning_begin_iteration(Frame *loop, bool is_over_budget, bool is_to_skip) {
    const uint32_t done = loop->iterations - 1, outer_weight = loop[-1].weight;
    if (done < FIRST_THINNED || !outer_weight || loop->only_waits) return false;
    const uint8_t log = (uint8_t)(31 - __builtin_clz(done));
    void **slot = map_slot(&loops, (uintptr_t)loop->code);
    Progress progress = {.packed = *slot};
    if (log > progress.reached) {
        progress.reached = log;
        if (is_over_budget && !progress.thinned_from) progress.thinned_from = log;
        if (is_to_skip && !progress.skipped_from) progress.skipped_from = log;
        *slot = progress.packed;
    }
    if (!progress.thinned_from || log < progress.thinned_from) return false;

    const uint32_t runs = GREATER((1u << log) / RUNS_TO_DOUBLE / RUN, 2);
    const bool is_counted = done / RUN % runs == runs / 2;
    loop->weight = is_counted ? outer_weight * runs : 0;
    loop->is_skipped =
        !is_counted && may_skip && progress.skipped_from && log >= progress.skipped_from;
    return true;
}
