#include "drawing.h"

#include <stdlib.h>

#include "summary.h"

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

static void draw_box(FILE *file, const char *class, double x, double y, double width,
                     double height) {
    fprintf(file, "<rect class=%s x=%.1f y=%.1f width=%.1f height=%.1f />", class, x, y, width,
            height);
}

static void draw_text(FILE *file, double x, int y, const char *text) {
    fprintf(file, "<text x=%.1f y=%d>%s</text>", x, y, text);
}

static void draw_link(FILE *file, unsigned lane, double x) {
    fprintf(file, "<line x1=%u y1=%d x2=%.1f y2=%d />", LEFT + lane * CELL + CELL / 2 - 1,
            TOP + CELL - 6, x, LOWER);
}

static void begin(FILE *file, const Request *request, int height, const char *lower_label) {
    fprintf(file,
            "<svg viewBox=\"0 0 %d %d\" role=img aria-label=\"32 lanes against the %s that they "
            "touch\">",
            WIDTH, height, lower_label);
    draw_text(file, LEFT / 2.0, TOP + 15, "lanes");
    draw_text(file, LEFT / 2.0, LOWER + 15, lower_label);
    for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
        draw_box(file, request->lanes >> lane & 1 ? "lane" : "idle", LEFT + lane * CELL, TOP,
                 CELL - 2, CELL - 6);
        draw_text(file, LEFT + lane * CELL + CELL / 2.0 - 1, TOP + 15, phrase("%u", lane).text);
    }
}

// Each box is a sector, an address or a branch's way. The dark part of a sector is what was asked
// for.
static void draw_targets(FILE *file, const Request *request, unsigned grain, const char *label) {
    const Targets targets = targets_of(request, grain);
    const double width = LESSER(8 * CELL, (double)WARP_SIZE * CELL / targets.count),
                 inner = width - 4;
    begin(file, request, LOWER + 44, label);
    for (unsigned i = 0; i < targets.count; i++) {
        const uint64_t value = targets.values[i];
        draw_box(file, "target", LEFT + i * width, LOWER, inner, CELL - 6);
        if (width >= 2 * CELL || request->kind == BRANCHES || i % 4 == 0)
            draw_text(file, LEFT + i * width + inner / 2, LOWER + 38,
                      request->kind == BRANCHES && !request->is_loop
                          ? (value ? "true" : "false")
                          : with_commas(value * grain).text);
    }
    FOR_EACH_LANE (lane, request->lanes) {
        const double used = grain == 1 ? inner : inner * request->bytes / grain;
        const double x = LEFT + position_of(&targets, request->values[lane] / grain) * width +
                         inner * (double)(request->values[lane] % grain) / grain;
        draw_box(file, "used", x, LOWER, used, CELL - 6);
        draw_link(file, lane, x + used / 2);
    }
}

// Under each bank stands a bar for each different word that it must serve.
static void draw_banks(FILE *file, const Request *request) {
    const Targets targets = targets_of(request, BANK_BYTES);
    unsigned depth[BANKS] = {0}, deepest = 0;
    for (unsigned i = 0; i < targets.count; i++)
        for (unsigned word = 0; word * BANK_BYTES < request->bytes; word++)
            depth[(targets.values[i] + word) % BANKS]++;
    for (unsigned bank = 0; bank < BANKS; bank++)
        deepest = GREATER(deepest, depth[bank]);
    begin(file, request, LOWER + CELL + (int)deepest * WORD_HEIGHT, "banks");
    for (unsigned bank = 0; bank < BANKS; bank++) {
        draw_box(file, "target", LEFT + bank * CELL, LOWER, CELL - 2, CELL - 6);
        draw_text(file, LEFT + bank * CELL + CELL / 2.0 - 1, LOWER + 15, phrase("%u", bank).text);
        for (unsigned word = 0; word < depth[bank]; word++)
            draw_box(file, word * BANK_BYTES < request->bytes ? "used" : "conflict",
                     LEFT + bank * CELL, LOWER + CELL - 3 + word * WORD_HEIGHT, CELL - 2,
                     WORD_HEIGHT - 1);
    }
    FOR_EACH_LANE (lane, request->lanes)
        draw_link(file, lane,
                  LEFT + (double)(request->values[lane] / BANK_BYTES % BANKS) * CELL + CELL / 2.0 -
                      1);
}

void draw_request(FILE *file, const WorstRequest *worst) {
    const Request *request = &worst->request;
    const char *verb =
        request->kind == GLOBAL_LOADS || request->kind == SHARED_LOADS ? "load" : "store";
    Phrase caption;
    fputs("<figure>", file);
    if (request->kind < SHARED_LOADS) {
        draw_targets(file, request, SECTOR_BYTES, "sectors");
        caption = phrase("One warp's global %s. A box is a 32-byte sector, above its place in the "
                         "array. Only the dark part is used.",
                         verb);
    } else if (request->kind < ATOMIC_REQUESTS) {
        draw_banks(file, request);
        caption = phrase("One warp's shared %s. A bar is a word that the bank must serve. Red ones "
                         "have to wait.",
                         verb);
    } else if (request->kind == BRANCHES) {
        draw_targets(file, request, 1, request->is_loop ? "iterations" : "ways");
        caption =
            phrase(request->is_loop ? "How many iterations of this loop each lane of one warp runs."
                                    : "Which way each lane of one warp goes.");
    } else {
        draw_targets(file, request, 1, "bytes");
        caption = phrase("The addresses of one warp's %s.",
                         request->kind == ATOMIC_REQUESTS ? "atomic" : "read of constant memory");
    }
    fprintf(file, "</svg><figcaption>%s</figcaption></figure>\n", caption.text);
}
