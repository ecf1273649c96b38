#include "line_counts.h"

#include <emu/trace.h>
#include <stdio.h>
#include <string.h>

#include "counter.h"
#include "events/listener.h"

static uint64_t registered_count(const Counts *counts, const char *key) {
    size_t i = 0;
    while (strcmp(counter_at(i)->key, key) != 0)
        i++;
    return counts->of[FIRST_REGISTERED + i];
}

static void announce_line(const Summary *summary, const Line *line) {
    const Counts *counts = &line->counts;
    const uint64_t *of = counts->of;
    EmuCountsEntry entry = {
        .line = (uint64_t)line->site.line,
        .of = {
            [EMU_LOAD_SECTORS] = of[GLOBAL_LOADS + PIECES],
            [EMU_STORE_SECTORS] = of[GLOBAL_STORES + PIECES],
            [EMU_WASTED_SECTORS] =
                counts_waste(counts, GLOBAL_LOADS) + counts_waste(counts, GLOBAL_STORES),
            [EMU_SHARED_LOADS] = of[SHARED_LOADS + REQUESTS],
            [EMU_SHARED_STORES] = of[SHARED_STORES + REQUESTS],
            [EMU_WASTED_WAVEFRONTS] =
                counts_waste(counts, SHARED_LOADS) + counts_waste(counts, SHARED_STORES),
            [EMU_ATOMICS] = of[ATOMICS],
            [EMU_ATOMIC_COLLISIONS] = of[ATOMIC_COLLISIONS],
            [EMU_DIVERGENT_BRANCHES] = of[DIVERGENT_BRANCHES],
            [EMU_BARRIERS] = of[BARRIERS],
            [EMU_WARP_STEPS] = of[WARP_STEPS],
            [EMU_LANE_STEPS] = of[LANE_STEPS],
            [EMU_MATRIX_INSTRUCTIONS] = registered_count(counts, "matrix_instructions"),
            [EMU_BULK_COPY_BYTES] = registered_count(counts, "bulk_copy_bytes"),
        }};
    snprintf(entry.file, sizeof entry.file, "%s", line->site.file);
    for (size_t i = 0; i < summary->advice.count && !*entry.advice; i++)
        if (summary->advice.items[i].line == line)
            snprintf(entry.advice, sizeof entry.advice, "It %.300s. %.300s",
                     summary->advice.items[i].fault.text, summary->advice.items[i].fix.text);
    ANNOUNCE(line_counted, &entry);
}

static void announce_kernel(const Summary *summary) {
    const double *of = summary->tally->estimate.demand.of;
    EmuCountsEntry entry = {.line = (uint64_t)summary->heading.site.line,
                            .of = {
                                [EMU_LAUNCHES] = summary->tally->launches,
                                [EMU_TENSOR_FLOPS] = (uint64_t)of[TENSOR_FLOPS],
                                [EMU_L1_HITS] = (uint64_t)of[L1_HITS],
                                [EMU_L2_HITS] = (uint64_t)of[L2_HITS],
                                [EMU_MEMORY_BYTES] = (uint64_t)of[MEMORY_BYTES],
                                [EMU_SAME_ADDRESS_ATOMICS] = (uint64_t)of[SAME_ADDRESS_ATOMICS],
                            }};
    const KernelTally *tally = summary->tally;
    for (size_t i = 0; i < tally->shapes.count; i++) {
        const Shape shape = tally->shapes.items[i];
        const uint64_t blocks = shape.launches * volume(shape.grid);
        entry.of[EMU_BLOCKS] += blocks;
        entry.of[EMU_THREADS] += blocks * volume(shape.block);
        entry.of[EMU_BLOCK_WIDTHS] += blocks * shape.block.x;
        entry.of[EMU_BLOCK_HEIGHTS] += blocks * shape.block.y;
        entry.of[EMU_SHARED_BYTES] +=
            blocks * (tally->kernel->static_shared_bytes + shape.shared_bytes);
    }
    snprintf(entry.file, sizeof entry.file, "%s", summary->heading.site.file);
    ANNOUNCE(line_counted, &entry);
}

void line_counts_announce(const Summaries *summaries) {
    FOR_EACH (summary, *summaries) {
        announce_kernel(summary);
        FOR_EACH (line, summary->lines)
            announce_line(summary, line);
    }
}
