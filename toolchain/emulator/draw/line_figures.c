// What a warp does on one line: the sectors or banks that it needs, and what its lanes hold.
#include <stdlib.h>
#include <string.h>

#include "device/threads/block.h"
#include "formats.h"

enum { CELL = 28, LEFT = 64, BOX = 22, SHUFFLE_STEP = 62, FRAGMENT_CELL = 19, GAP = 36 };

static bool is_on(uint32_t site, EmuSite line) {
    return block_same_site(drawing.sites.items[site].line, line);
}

static int by_place(const void *a, const void *b) {
    const EmuSite *first = a, *second = b;
    return strcmp(first->file, second->file) ?: first->line - second->line;
}

Lines lines_of(const DrawnLaunch *launch) {
    bool *is_used = zeroed(drawing.sites.count + 1, sizeof *is_used);
    for (size_t b = 0; b < launch->blocks.count; b++)
        FOR_EACH (access, launch->blocks.items[b]->accesses)
            is_used[access->site] = true;
    FOR_EACH (shuffle, launch->shuffles)
        is_used[shuffle->site] = true;
    FOR_EACH (product, launch->products)
        is_used[product->site] = true;
    Lines lines = {0};
    for (size_t site = 0; site < drawing.sites.count; site++) {
        size_t i = 0;
        while (is_used[site] && i < lines.count && !is_on((uint32_t)site, lines.items[i]))
            i++;
        if (is_used[site] && i == lines.count) *APPEND(lines) = drawing.sites.items[site].line;
    }
    free(is_used);
    if (lines.count) qsort(lines.items, lines.count, sizeof *lines.items, by_place);
    return lines;
}

// ---- Requests

static Counter kind_of(const DrawnArray *array, Verb verb) {
    if (verb == UPDATES) return ATOMIC_REQUESTS;
    if (array->space == CONSTANT_SPACE) return CONSTANT_REQUESTS;
    if (array->space == SHARED_SPACE) return verb == LOADS ? SHARED_LOADS : SHARED_STORES;
    return verb == LOADS ? GLOBAL_LOADS : GLOBAL_STORES;
}

typedef struct ArrayRequest {
    Request request;
    unsigned array;
    uint64_t waste;
} ArrayRequest;
typedef ARRAY_OF(ArrayRequest) Requests;

// Lanes are in one request if they are at one instruction, in the same iteration of every loop.
static Requests requests_on(const DrawnLaunch *launch, EmuSite line) {
    Requests requests = {0};
    Map numbers = {0};
    FOR_EACH (access, launch->blocks.items[0]->accesses) {
        const DrawnArray *array = &launch->arrays.items[access->array];
        const bool is_one_piece =
            access->bytes <= 16 && __builtin_popcount(access->bytes) == 1 &&
            (!array->element.is_struct || access->bytes != array->element.bytes ||
             access->bytes <= array->element.alignment);
        if (!site_of(access)->is_by_lanes || !is_one_piece || !is_on(access->site, line) ||
            is_outside(array, access))
            continue;
        const unsigned lane = access->thread % WARP_SIZE;
        void **slot = map_slot(&numbers, hash_mix(hash_mix(access->site, access->path),
                                                  access->thread / WARP_SIZE * 64 + access->array) |
                                             1);
        if (!*slot) {
            *APPEND(requests) = (ArrayRequest){
                {.kind = kind_of(array, site_of(access)->verb), .bytes = access->bytes},
                access->array,
                0};
            *slot = (void *)requests.count;
        }
        Request *request = &requests.items[(size_t)*slot - 1].request;
        if (!(request->lanes >> lane & 1))
            request->values[lane] = array->start + (uint64_t)access->offset;
        request->lanes |= 1u << lane;
    }
    free(numbers.entries);
    return requests;
}

static size_t draw_worst_requests(const DrawnLaunch *launch, EmuSite line, Figure *figures,
                                  size_t room) {
    Requests requests = requests_on(launch, line);
    const ArrayRequest *worst[MOST_FIGURES];
    size_t count = 0;
    FOR_EACH (each, requests) {
        each->waste = counts_add_request(&(Counts){0}, &each->request, 1);
        size_t i = 0;
        while (i < count &&
               (worst[i]->array != each->array || worst[i]->request.kind != each->request.kind))
            i++;
        if (i == count && count < room) worst[count++] = each;
        if (i < count && each->waste > worst[i]->waste) worst[i] = each;
    }
    for (size_t i = 0; i < count; i++) {
        draw_request(&figures[i], &worst[i]->request);
        figures[i].caption =
            phrase("%s: %s", launch->arrays.items[worst[i]->array].name, figures[i].caption.text);
    }
    free(requests.items);
    return count;
}

// ---- Shuffles

// The page finds the chosen thread's boxes by their class.
static void draw_lane(Figure *figure, const char *class, unsigned lane, double x, double y,
                      double width, double height) {
    figure_box(figure, phrase("%s lane-%u", class, lane).text, x, y, width, height);
}

static void draw_values(Figure *figure, const Shuffle *shuffle, bool as_received, int y) {
    figure_text(figure, "end", LEFT - 6, y + 15, as_received ? "gets" : "offers");
    for (unsigned lane = 0; lane < WARP_SIZE; lane++) {
        const unsigned from = as_received ? shuffle->sources[lane] : lane;
        const bool has_value = shuffle->lanes >> lane & shuffle->lanes >> from & 1;
        draw_lane(figure, has_value ? "lane" : "idle", lane, LEFT + lane * CELL, y, CELL - 2, BOX);
        const Phrase value = number_text(&shuffle->given[from], shuffle->number, shuffle->bytes);
        if (has_value)
            figure_text(figure,
                        strlen(value.text) > 4   ? "tiny"
                        : strlen(value.text) > 3 ? "small"
                                                 : "",
                        LEFT + lane * CELL + CELL / 2.0 - 1, y + 15,
                        strlen(value.text) > 6 ? "…" : value.text);
    }
}

static void draw_shuffles(Figure *figure, const Shuffle *const *shuffles, size_t count) {
    figure_begin(figure, LEFT + WARP_SIZE * CELL, 20 + (int)count * SHUFFLE_STEP + BOX + 2);
    figure_text(figure, "end faint", LEFT - 6, 13, "lane");
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        figure_text(figure, "faint", LEFT + lane * CELL + CELL / 2.0 - 1, 13,
                    phrase("%u", lane).text);
    for (size_t i = 0; i < count; i++) {
        const int y = 20 + (int)i * SHUFFLE_STEP;
        draw_values(figure, shuffles[i], false, y);
        FOR_EACH_LANE (lane, shuffles[i]->lanes)
            if (shuffles[i]->sources[lane] != lane)
                figure_line(figure, LEFT + shuffles[i]->sources[lane] * CELL + CELL / 2.0 - 1,
                            y + BOX, LEFT + lane * CELL + CELL / 2.0 - 1, y + SHUFFLE_STEP);
    }
    draw_values(figure, shuffles[count - 1], true, 20 + (int)count * SHUFFLE_STEP);
    figure_end(
        figure,
        phrase("%s Each lane offers a value, and a line takes it down to the lane that gets it. A "
               "lane with no line gets its own.",
               count > 1
                   ? phrase("One warp's first %zu shuffles here, from top to bottom.", count).text
                   : "One warp's shuffle."));
}

// ---- Fragments: see device/ptx/fragments.h

// Four lanes share a line of the tile, and each holds `each` elements side by side.
static int draw_tile(Figure *figure, int x, const char *title, unsigned rows, unsigned columns,
                     unsigned each, bool by_columns) {
    figure_text(figure, "start", x, 14, phrase("%s, %u×%u", title, rows, columns).text);
    for (unsigned i = 0; i < rows * columns; i++) {
        const unsigned row = i / columns, column = i % columns,
                       lane = (by_columns ? column : row) % 8 * 4 +
                              (by_columns ? row : column) / each % 4;
        const int left = x + (int)column * FRAGMENT_CELL, top = 22 + (int)row * FRAGMENT_CELL;
        draw_lane(figure,
                  lane == 0  ? "chosen"
                  : lane % 2 ? "read-faint"
                             : "lane",
                  lane, left, top, FRAGMENT_CELL - 1, FRAGMENT_CELL - 1);
        figure_text(figure, "small", left + FRAGMENT_CELL / 2.0, top + 12, phrase("%u", lane).text);
    }
    return x + (int)columns * FRAGMENT_CELL + GAP;
}

static void draw_fragments(Figure *figure, const Product *product) {
    const unsigned each = GREATER(32 / product->element_bits, 1);
    figure_begin(figure, (int)(product->k + 16) * FRAGMENT_CELL + 2 * GAP + 8,
                 24 + (int)GREATER(product->m, product->k) * FRAGMENT_CELL);
    int x = draw_tile(figure, 0, "A", product->m, product->k, each, false);
    x = draw_tile(figure, x, "B", product->k, 8, each, true);
    draw_tile(figure, x, "C and D", product->m, 8, 2, false);
    figure_end(figure,
               phrase("mma makes D = A B + C in a warp's registers. Each number is the lane that "
                      "holds that element, and one lane's fragments are marked."));
}

size_t figures_of_line(const DrawnLaunch *launch, EmuSite line, Figure figures[MOST_FIGURES]) {
    size_t count = launch->blocks.count
                       ? draw_worst_requests(launch, line, figures, MOST_FIGURES - 2)
                       : 0,
           found = 0;
    const Shuffle *shuffles[WARP_SIZE];
    FOR_EACH (shuffle, launch->shuffles)
        if (is_on(shuffle->site, line)) shuffles[found++] = shuffle;
    if (found) draw_shuffles(&figures[count++], shuffles, found);
    FOR_EACH (product, launch->products) {
        if (!is_on(product->site, line)) continue;
        draw_fragments(&figures[count++], product);
        break;
    }
    return count;
}
