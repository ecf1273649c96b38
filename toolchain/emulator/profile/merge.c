#include "merge.h"

#include <string.h>

static size_t widest_for(const MergedRequest *merged) {
    if (merged->request.kind >= ATOMIC_REQUESTS || !merged->stretch || merged->is_needless)
        return 0;
    const Region *region = merged->how.region;
    return region->kind == EMU_SHARED ? WIDEST_ACCESS
                                      : LESSER(region->element.alignment, WIDEST_ACCESS);
}

// 0 if every lane has the lower half of an aligned pair, 1 if all have the upper, and else -1.
static int half_of_pair(const Request *request) {
    uint64_t any = 0, all = ~(uint64_t)0;
    FOR_EACH_LANE (lane, request->lanes) {
        any |= request->values[lane];
        all &= request->values[lane];
    }
    return (any ^ all) & request->bytes ? -1 : (all & request->bytes) != 0;
}

static bool are_partners(const MergedRequest *a, const MergedRequest *b) {
    const Request *first = &a->request, *second = &b->request;
    if (a->stretch != b->stretch || first->kind != second->kind || first->lanes != second->lanes ||
        first->bytes != second->bytes)
        return false;
    FOR_EACH_LANE (lane, first->lanes)
        if ((first->values[lane] ^ second->values[lane]) != first->bytes) return false;
    return true;
}

// Three fields of an aligned four are loaded with the fourth.
static bool complete_a_vector(const MergedRequest *pair, const MergedRequest *third) {
    const Request *first = &pair->request, *second = &third->request;
    if (pair->stretch != third->stretch || first->kind != GLOBAL_LOADS ||
        second->kind != GLOBAL_LOADS || first->lanes != second->lanes ||
        first->bytes != 2 * second->bytes || 2 * (size_t)first->bytes > widest_for(pair))
        return false;
    FOR_EACH_LANE (lane, first->lanes)
        if ((first->values[lane] ^ second->values[lane]) >= 2 * (uint64_t)first->bytes)
            return false;
    return true;
}

static void widen(Request *request) {
    FOR_EACH_LANE (lane, request->lanes)
        request->values[lane] &= ~(uint64_t)request->bytes;
    request->bytes *= 2;
}

static void remove_at(Window *window, unsigned i) {
    memmove(&window->recent[i], &window->recent[i + 1],
            (--window->count - i) * sizeof(MergedRequest));
}

static void retire_oldest(Window *window) {
    const MergedRequest oldest = window->recent[0];
    remove_at(window, 0);
    for (unsigned i = 0; i < window->count; i++) {
        MergedRequest *later = &window->recent[i];
        if (complete_a_vector(&oldest, later))
            *later = oldest;
        else if (!complete_a_vector(later, &oldest))
            continue;
        widen(&later->request);
        return;
    }
    tally_add(&oldest);
}

void merge_add(Window *window, const MergedRequest *merged) {
    if (2 * (size_t)merged->request.bytes > widest_for(merged) || !merged->request.bytes ||
        half_of_pair(&merged->request) < 0) {
        tally_add(merged);
        return;
    }
    for (unsigned i = window->count; i-- > 0;) {
        if (!are_partners(&window->recent[i], merged)) continue;
        MergedRequest wider = window->recent[i];
        remove_at(window, i);
        widen(&wider.request);
        merge_add(window, &wider);
        return;
    }
    if (window->count == WINDOW_SIZE) retire_oldest(window);
    window->recent[window->count++] = *merged;
}

void merge_flush(Window *window) {
    while (window->count)
        retire_oldest(window);
}
