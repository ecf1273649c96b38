#include "sharing.h"

enum { LEAST_THREADS = 5, MANY_INPUTS = 256 };

// Threads may well load the same values for different results, as in a histogram. But not if there
// are hardly any results, and each thread goes through the input.
static uint64_t repeated_in(const EmuLaunchEntry *launch, Sizes sizes) {
    const bool each_does_it_all = sizes.outputs < LEAST_THREADS && sizes.inputs >= MANY_INPUTS &&
                                  2 * launch->busiest_threads_accesses >= sizes.inputs;
    return each_does_it_all && launch->alike > launch->repeated ? launch->alike : launch->repeated;
}

Sharing sharing_of(const Trial *trial, const Trace *trace) {
    const Sizes sizes = trace_sizes(&trial->reference);
    Sharing sharing = {0};
    FOR_EACH (entry, *trace) {
        if (entry->kind != EMU_ENTRY_LAUNCH) continue;
        const EmuLaunchEntry *launch = (const EmuLaunchEntry *)entry->bytes.data;
        sharing.accesses += launch->accesses;
        sharing.repeated += repeated_in(launch, sizes);
        sharing.in_sequence += launch->busiest_threads_accesses;
    }
    return sharing;
}

const char *sharing_fault(Sharing sharing) {
    const uint64_t least = sharing.in_sequence * LEAST_THREADS;
    if (sharing.accesses == 0) return "its kernels load and store nothing. Let them do the work";
    if (sharing.accesses < least)
        return format("the work is not shared among threads: one thread at a time made %.0f%% of "
                      "its loads and stores. Give each of many threads a part",
                      100.0 * (double)sharing.in_sequence / (double)sharing.accesses);
    if (sharing.accesses - sharing.repeated < least)
        return "the work is not shared among threads: they all repeat the same work. Let each "
               "thread's index choose its own part";
    return NULL;
}
