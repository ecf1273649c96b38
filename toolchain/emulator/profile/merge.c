#include "merge.h"

#include <string.h>

enum { WIDEST_ACCESS = 16 };

static size_t widest_for(const Gathered *gathered) {
    if (gathered->request.kind >= ATOMIC_REQUESTS || !gathered->stretch || gathered->is_needless)
        return 0;
    const Region *region = gathered->region;
    return region->kind == EMU_SHARED ? WIDEST_ACCESS
                                      : LESSER(region->element.alignment, WIDEST_ACCESS);
}

// 0 if every lane has the lower half of an aligned pair, 1 if all have the upper, and else -1.
static int half_of_pair(const Request *request) {
    uint64_t any = 0, all = ~(uint64_t)0;
    FOR_EACH_LANE(lane, request->lanes) {
        any |= request->values[lane];
        all &= request->values[lane];
    }
    return (any ^ all) & request->bytes ? -1 : (all & request->bytes) != 0;
}

static bool are_partners(const Gathered *a, const Gathered *b) {
    const Request *first = &a->request, *second = &b->request;
    if (a->stretch != b->stretch || first->kind != second->kind || first->lanes != second->lanes ||
        first->bytes != second->bytes)
        return false;
    FOR_EACH_LANE(lane, first->lanes)
    if ((first->values[lane] ^ second->values[lane]) != first->bytes) return false;
    return true;
}

static void remove_at(Window *window, unsigned i) {
    memmove(&window->recent[i], &window->recent[i + 1], (--window->count - i) * sizeof(Gathered));
}

void merge_add(Window *window, const Gathered *gathered) {
    if (2 * (size_t)gathered->request.bytes > widest_for(gathered) || !gathered->request.bytes ||
        half_of_pair(&gathered->request) < 0) {
        tally_add(gathered);
        return;
    }
    for (unsigned i = window->count; i-- > 0;) {
        if (!are_partners(&window->recent[i], gathered)) continue;
        Gathered wider = window->recent[i];
        remove_at(window, i);
        FOR_EACH_LANE(lane, wider.request.lanes)
        wider.request.values[lane] &= ~(uint64_t)wider.request.bytes;
        wider.request.bytes *= 2;
        merge_add(window, &wider);
        return;
    }
    if (window->count == WINDOW_SIZE) {
        tally_add(&window->recent[0]);
        remove_at(window, 0);
    }
    window->recent[window->count++] = *gathered;
}

void merge_flush(Window *window) {
    for (unsigned i = 0; i < window->count; i++)
        tally_add(&window->recent[i]);
    window->count = 0;
}
