#include "line_counts.h"

#include <emu/trace.h>
#include <stdio.h>

#include "events/listener.h"

static void announce_line(const Summary *summary, const Line *line) {
    const Counts *counts = &line->counts;
    const uint64_t *of = counts->of;
    EmuCountsEntry entry = {.line = (uint64_t)line->site.line,
                            .of = {
                                [EMU_LOAD_SECTORS] = of[GLOBAL_LOADS + PIECES],
                                [EMU_STORE_SECTORS] = of[GLOBAL_STORES + PIECES],
                                [EMU_WASTED_SECTORS] = counts_waste(counts, GLOBAL_LOADS) +
                                                       counts_waste(counts, GLOBAL_STORES),
                                [EMU_SHARED_LOADS] = of[SHARED_LOADS + REQUESTS],
                                [EMU_SHARED_STORES] = of[SHARED_STORES + REQUESTS],
                                [EMU_WASTED_WAVEFRONTS] = counts_waste(counts, SHARED_LOADS) +
                                                          counts_waste(counts, SHARED_STORES),
                                [EMU_ATOMICS] = of[ATOMICS],
                                [EMU_ATOMIC_COLLISIONS] = of[ATOMIC_COLLISIONS],
                                [EMU_DIVERGENT_BRANCHES] = of[DIVERGENT_BRANCHES],
                                [EMU_BARRIERS] = of[BARRIERS],
                                [EMU_WARP_STEPS] = of[WARP_STEPS],
                                [EMU_LANE_STEPS] = of[LANE_STEPS],
                            }};
    snprintf(entry.file, sizeof entry.file, "%s", line->site.file);
    for (size_t i = 0; i < summary->advice.count && !*entry.advice; i++)
        if (summary->advice.items[i].line == line)
            snprintf(entry.advice, sizeof entry.advice, "It %.300s. %.300s",
                     summary->advice.items[i].fault.text, summary->advice.items[i].fix.text);
    ANNOUNCE(line_counted, &entry);
}

void line_counts_announce(const Summaries *summaries) {
    for (const Summary *summary = summaries->items; summary < summaries->items + summaries->count;
         summary++)
        for (size_t i = 0; i < summary->lines.count; i++)
            announce_line(summary, &summary->lines.items[i]);
}
