#include "advice.h"

#include <stdlib.h>

// Waste below this share of a line's work is the edge of an array, or the last warp of a guard.
enum { ONE_PART_IN = 10 };

// The step from one lane's address to the next's, if most lanes have it. Otherwise 0.
static int64_t stride_of(const Request *request) {
    int64_t steps[WARP_SIZE];
    unsigned count = 0;
    FOR_EACH_LANE (lane, request->lanes & request->lanes >> 1)
        steps[count++] = (int64_t)(request->values[lane + 1] - request->values[lane]);
    for (unsigned i = 0; i < count; i++) {
        unsigned alike = 0;
        for (unsigned j = 0; j < count; j++)
            alike += steps[j] == steps[i];
        if (2 * alike > count) return llabs(steps[i]);
    }
    return 0;
}

static Phrase for_each(const Counts *counts, Counter total, Counter requests) {
    const double each = (double)counts->of[total] / (double)counts->of[requests];
    return phrase("%.*f", each >= 10 || each == (int)each ? 0 : 1, each);
}

static void add(Summary *summary, const Line *line, Counter kind, uint64_t cost, Phrase fault,
                const char *fix) {
    *APPEND(summary->advice) = (Advice){line, &line->worst_requests[kind], cost, fault, fix};
}

static void advise_on_global(Summary *summary, const Line *line, Counter kind, const char *verb) {
    const WorstRequest *worst = &line->worst_requests[kind];
    const int64_t stride = stride_of(&worst->request), bytes = worst->request.bytes;
    const bool is_field =
        worst->element.is_struct && stride == worst->element.bytes && stride > bytes;
    const Phrase how =
        stride > bytes ? phrase("with a stride of %lld bytes", (long long)stride)
                       : phrase(stride == bytes ? "runs that do not line up with 32-byte sectors"
                                                : "at scattered addresses");
    add(summary, line, kind, counts_waste(&line->counts, kind),
        phrase("%s %s, so each warp touches %s sectors where %s would do", verb, how.text,
               for_each(&line->counts, kind + PIECES, kind).text,
               for_each(&line->counts, kind + IDEAL_PIECES, kind).text),
        is_field ? "Each lane takes one field of its own struct. Keep a separate array for each "
                   "field, or give the struct an "
                   "alignment of 16 bytes and copy it whole."
        : stride > bytes && stride <= 4 * bytes
            ? "Let neighbouring threads take neighbouring elements. If each takes several, space "
              "those a whole block apart, or move them as one vector, such as a float4."
        : stride > bytes  ? "Let threadIdx.x pick neighbouring elements, so that the accesses "
                            "coalesce. If the other array then gets the stride, as in a transpose, "
                            "pass the data through a __shared__ tile."
        : stride == bytes ? "The cost is small. To avoid it, start each row on a multiple of 32 "
                            "bytes, as cudaMallocPitch does, and make blocks 32 threads wide."
                          : "Neighbouring lanes should touch neighbouring addresses. Sort or group "
                            "the indices, or keep a small table in __shared__ memory.");
}

static void advise_on_shared(Summary *summary, const Line *line, Counter kind, const char *verb) {
    const int64_t stride = stride_of(&line->worst_requests[kind].request);
    add(summary, line, kind, counts_waste(&line->counts, kind),
        phrase("%s shared memory %s, so lanes meet in one bank, and each warp takes %s wavefronts "
               "where %s would do",
               verb,
               stride ? phrase("with a stride of %lld bytes", (long long)stride).text : "unevenly",
               for_each(&line->counts, kind + PIECES, kind).text,
               for_each(&line->counts, kind + IDEAL_PIECES, kind).text),
        stride >= (int64_t)8 * BANK_BYTES
            ? "That is a bank conflict. Pad each row by one element, as in tile[32][33], so that a "
              "column spreads over the banks."
            : "That is a bank conflict. Let neighbouring lanes use neighbouring elements, as in "
              "s[t] += s[t + half].");
}

static bool matters(uint64_t waste, uint64_t work) {
    return waste > 0 && waste * ONE_PART_IN >= work;
}

static void advise_on_line(Summary *summary, const Line *line) {
    const Counts *counts = &line->counts;
    const uint64_t *of = counts->of;
    for (Counter kind = GLOBAL_LOADS; kind < ATOMIC_REQUESTS; kind += GLOBAL_STORES) {
        if (!matters(counts_waste(counts, kind), of[kind + IDEAL_PIECES])) continue;
        if (kind < SHARED_LOADS)
            advise_on_global(summary, line, kind, kind == GLOBAL_LOADS ? "loads" : "stores");
        else
            advise_on_shared(summary, line, kind,
                             kind == SHARED_LOADS ? "loads from" : "stores to");
    }
    if (matters(of[ATOMIC_COLLISIONS], of[ATOMICS]))
        add(summary, line, ATOMIC_REQUESTS, of[ATOMIC_COLLISIONS],
            phrase("makes atomics that collide: in each warp, %s of %s lanes wait for another on "
                   "the same address",
                   for_each(counts, ATOMIC_COLLISIONS, ATOMIC_REQUESTS).text,
                   for_each(counts, ATOMICS, ATOMIC_REQUESTS).text),
            "Add up within the thread, the warp or the block first, and then make one atomic for "
            "the lot.");
    if (matters(of[CONSTANT_ADDRESSES] - of[CONSTANT_REQUESTS], of[CONSTANT_REQUESTS]))
        add(summary, line, CONSTANT_REQUESTS, of[CONSTANT_ADDRESSES] - of[CONSTANT_REQUESTS],
            phrase("reads %s addresses of constant memory in each warp, and they are served one at "
                   "a time",
                   for_each(counts, CONSTANT_ADDRESSES, CONSTANT_REQUESTS).text),
            "Constant memory suits a value that all lanes read. Keep a table that they index in "
            "__shared__ or global memory.");
    if (matters(of[IDLE_LANE_STEPS], of[BRANCHES] * WARP_SIZE))
        add(summary, line, BRANCHES, of[IDLE_LANE_STEPS] / WARP_SIZE,
            line->worst_requests[BRANCHES].request.is_loop
                ? phrase("loops longer in some lanes than in others, so %s of a warp's 32 are idle "
                         "in each iteration",
                         for_each(counts, IDLE_LANE_STEPS, BRANCHES).text)
                : phrase("divides the warp in %.0f%% of its tests, and the two sides run one after "
                         "the other",
                         100.0 * (double)of[DIVERGENT_BRANCHES] / (double)of[BRANCHES]),
            "That is divergence. Give neighbouring threads like work, so that whole warps go the "
            "same way.");
}

static int costliest_first(const void *left, const void *right) {
    const Advice *a = left, *b = right;
    if (a->cost != b->cost) return a->cost < b->cost ? 1 : -1;
    return (a->worst > b->worst) - (a->worst < b->worst);
}

void advise(Summary *summary) {
    for (size_t i = 0; i < summary->lines.count; i++)
        advise_on_line(summary, &summary->lines.items[i]);
    if (summary->advice.count)
        qsort(summary->advice.items, summary->advice.count, sizeof(Advice), costliest_first);
}
