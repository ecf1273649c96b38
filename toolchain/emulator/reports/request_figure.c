#include <stdlib.h>

#include "figure.h"

enum {
    CELL = 28,
    LEFT = 64,
    TOP = 4,
    LOWER = 96,
    WIDTH = LEFT + WARP_SIZE * CELL + 4,
    WORD_HEIGHT = 5
};

static int ascending(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

typedef struct Targets {
    uint64_t values[WARP_SIZE];
    unsigned count;
} Targets;

static unsigned position_of(const Targets *targets, uint64_t value) {
    unsigned i = 0;
    while (i < targets->count && targets->values[i] != value)
        i++;
    return i;
}

static Targets targets_of(const Request *request, unsigned grain) {
    Targets targets = {{0}, 0};
    FOR_EACH_LANE (lane, request->lanes)
        if (position_of(&targets, request->values[lane] / grain) == targets.count)
            targets.values[targets.count++] = request->values[lane] / grain;
    qsort(targets.values, targets.count, sizeof *targets.values, ascending);
    return targets;
}

static void draw_link(Figure *figure, unsigned lane, double x) {
    figure_line(figure, LEFT + lane * CELL + CELL / 2.0 - 1, TOP + CELL - 6, x, LOWER);
}

static void begin(Figure *figure, const Request *request, int height, const char *lower_label) {
    figure_begin(figure, WIDTH, height);
    figure_text(figure, "", LEFT / 2.0, TOP + 15, "lanes");
    figure_text(figure, "", LEFT / 2.0, LOWER + 15, lower_label);
    for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
        figure_box(figure, request->lanes >> lane & 1 ? "lane" : "idle", LEFT + lane * CELL, TOP,
                   CELL - 2, CELL - 6);
        figure_text(figure, "", LEFT + lane * CELL + CELL / 2.0 - 1, TOP + 15,
                    phrase("%u", lane).text);
    }
}

// Each box is a sector, an address or a branch's way. The dark part of a sector is what was asked
// for.
static void draw_targets(Figure *figure, const Request *request, unsigned grain,
                         const char *label) {
    const Targets targets = targets_of(request, grain);
    const double width = LESSER(8 * CELL, (double)WARP_SIZE * CELL / targets.count),
                 inner = width - 4;
    begin(figure, request, LOWER + 44, label);
    for (unsigned i = 0; i < targets.count; i++) {
        const uint64_t value = targets.values[i];
        figure_box(figure, "target", LEFT + i * width, LOWER, inner, CELL - 6);
        if (width >= 2 * CELL || request->kind == BRANCHES || i % 4 == 0)
            figure_text(figure, "", LEFT + i * width + inner / 2, LOWER + 38,
                        request->kind == BRANCHES && !request->is_loop
                            ? (value ? "true" : "false")
                            : with_commas(value * grain).text);
    }
    FOR_EACH_LANE (lane, request->lanes) {
        const double used = grain == 1 ? inner : inner * request->bytes / grain;
        const double x = LEFT + position_of(&targets, request->values[lane] / grain) * width +
                         inner * (double)(request->values[lane] % grain) / grain;
        figure_box(figure, "used", x, LOWER, used, CELL - 6);
        draw_link(figure, lane, x + used / 2);
    }
}

// Under each bank stands a bar for each different word that it must serve.
static void draw_banks(Figure *figure, const Request *request) {
    const Targets targets = targets_of(request, BANK_BYTES);
    unsigned depth[BANKS] = {0}, deepest = 0;
    for (unsigned i = 0; i < targets.count; i++)
        for (unsigned word = 0; word * BANK_BYTES < request->bytes; word++)
            depth[(targets.values[i] + word) % BANKS]++;
    for (unsigned bank = 0; bank < BANKS; bank++)
        deepest = GREATER(deepest, depth[bank]);
    begin(figure, request, LOWER + CELL + (int)deepest * WORD_HEIGHT, "banks");
    for (unsigned bank = 0; bank < BANKS; bank++) {
        figure_box(figure, "target", LEFT + bank * CELL, LOWER, CELL - 2, CELL - 6);
        figure_text(figure, "", LEFT + bank * CELL + CELL / 2.0 - 1, LOWER + 15,
                    phrase("%u", bank).text);
        for (unsigned word = 0; word < depth[bank]; word++)
            figure_box(figure, word * BANK_BYTES < request->bytes ? "used" : "conflict",
                       LEFT + bank * CELL, LOWER + CELL - 3 + word * WORD_HEIGHT, CELL - 2,
                       WORD_HEIGHT - 1);
    }
    FOR_EACH_LANE (lane, request->lanes)
        draw_link(figure, lane,
                  LEFT + (double)(request->values[lane] / BANK_BYTES % BANKS) * CELL + CELL / 2.0 -
                      1);
}

static Phrase caption_for_access(const Request *request) {
    Counts counts = {0};
    const unsigned waste = (unsigned)counts_add_request(&counts, request, 1),
                   needed = (unsigned)counts.of[request->kind + PIECES];
    const char *verb =
        request->kind == GLOBAL_LOADS || request->kind == SHARED_LOADS ? "load" : "store";
    if (request->kind < SHARED_LOADS)
        return phrase(
            "One warp's global %s. Memory moves in sectors of 32 bytes, the boxes here, and "
            "only the dark parts are used. It takes %u%s.",
            verb, needed,
            waste ? phrase(", where %u would do", needed - waste).text
                  : ", the fewest that it could");
    return phrase(
        "One warp's shared %s. Each bar is a word that its bank must serve, one in each turn. %s",
        verb,
        waste ? phrase("This is a bank conflict: it takes %u turns, where %u would do.", needed,
                       needed - waste)
                    .text
              : phrase("There is no bank conflict: it takes %u turn%s.", needed,
                       needed > 1 ? "s" : "")
                    .text);
}

void draw_request(Figure *figure, const Request *request) {
    if (request->kind < SHARED_LOADS)
        draw_targets(figure, request, SECTOR_BYTES, "sectors");
    else if (request->kind < ATOMIC_REQUESTS)
        draw_banks(figure, request);
    else
        draw_targets(figure, request, 1,
                     request->kind != BRANCHES ? "bytes"
                     : request->is_loop        ? "iterations"
                                               : "ways");
    figure_end(figure,
               request->kind < ATOMIC_REQUESTS ? caption_for_access(request)
               : request->kind != BRANCHES
                   ? phrase("The addresses of one warp's %s.",
                            request->kind == ATOMIC_REQUESTS ? "atomic" : "read of constant memory")
               : request->is_loop
                   ? phrase("How many iterations of this loop each lane of one warp runs.")
                   : phrase("Which way each lane of one warp goes."));
}
