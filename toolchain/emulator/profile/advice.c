#include "advice.h"

#include <math.h>
#include <stdlib.h>

#include "padding.h"

// Waste below this share of a line's work is the edge of an array, or the last warp of a guard.
enum { ONE_PART_IN = 10 };

static Phrase for_each(const Counts *counts, Counter total, Counter requests) {
    const double each = (double)counts->of[total] / (double)counts->of[requests];
    return phrase("%.*f", each >= 10 || each == (int)each ? 0 : 1, each);
}

// Returns what the fix would take away, to be filled in.
static double *add(Summary *summary, const Line *line, Counter kind, uint64_t cost, Phrase fault,
                   const char *fix) {
    Advice *advice = APPEND(summary->advice);
    *advice = (Advice){.line = line,
                       .worst = &line->worst_requests[kind],
                       .cost = cost,
                       .fault = fault,
                       .fix = phrase("%s", fix)};
    return advice->avoidable.of;
}

static double share(uint64_t part, uint64_t whole) {
    return whole ? (double)part / (double)whole : 0;
}

static uint64_t global_waste(const Counts *counts) {
    return counts_waste(counts, GLOBAL_LOADS) + counts_waste(counts, GLOBAL_STORES);
}

static void avoid_sectors(double *avoidable, const Summary *summary, const Line *line,
                          Counter kind) {
    const uint64_t *of = line->counts.of, waste = counts_waste(&line->counts, kind);
    const double *demand = summary->tally->estimate.demand.of,
                 of_line = share(waste, of[GLOBAL_LOADS + PIECES] + of[GLOBAL_STORES + PIECES]);
    avoidable[L1_WAVEFRONTS] =
        of_line * (double)(of[L1_COST] - LESSER(of[L1_COST], of[GLOBAL_LOADS] + of[GLOBAL_STORES]));
    avoidable[L2_TRAFFIC] = of_line * (double)of[L2_COST];
    avoidable[PARTIAL_STORES] = kind == GLOBAL_STORES ? (double)waste : 0;
    avoidable[MEMORY_BYTES] = (demand[MEMORY_BYTES] - demand[NEEDED_BYTES]) *
                              share(waste, global_waste(&summary->counts));
}

// Such as " of tile", or nothing if the array has no name.
static Phrase named(const char *before, const WorstRequest *worst) {
    return phrase("%s%s", *worst->array ? before : "", worst->array);
}

static void advise_on_global(Summary *summary, const Line *line, Counter kind, const char *verb) {
    const WorstRequest *worst = &line->worst_requests[kind];
    const int64_t stride = request_stride(&worst->request), bytes = worst->request.bytes;
    const bool is_field =
        worst->element.is_struct && stride == worst->element.bytes && stride > bytes;
    const Phrase how =
        stride > bytes ? phrase("with a stride of %lld bytes", (long long)stride)
                       : phrase(stride == bytes ? "runs that do not line up with 32-byte sectors"
                                                : "at scattered addresses");
    double *avoidable = add(
        summary, line, kind, counts_waste(&line->counts, kind),
        phrase("%s %s, so each warp touches %s sectors where %s would do%s", verb, how.text,
               for_each(&line->counts, kind + PIECES, kind).text,
               for_each(&line->counts, kind + IDEAL_PIECES, kind).text, named(", in ", worst).text),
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
    avoid_sectors(avoidable, summary, line, kind);
}

static Phrase fix_for_conflict(const Summary *summary, const WorstRequest *worst) {
    const Padding padding = padding_for(summary, worst);
    if (!padding.more)
        return phrase(
            "That is a bank conflict. Let neighbouring lanes use neighbouring elements, as "
            "in s[t] += s[t + half].");
    return phrase(
        "That is a bank conflict. Pad each row%s from %u elements to %u, and a warp takes "
        "%u wavefront%s.",
        named(" of ", worst).text, padding.row_elements, padding.row_elements + padding.more,
        padding.wavefronts, padding.wavefronts == 1 ? "" : "s");
}

static void advise_on_shared(Summary *summary, const Line *line, Counter kind, const char *verb) {
    const WorstRequest *worst = &line->worst_requests[kind];
    const int64_t stride = request_stride(&worst->request);
    const uint64_t waste = counts_waste(&line->counts, kind);
    add(summary, line, kind, waste,
        phrase(
            "%s shared memory %s, so lanes meet in one bank%s, and each warp takes %s wavefronts "
            "where %s would do",
            verb,
            stride ? phrase("with a stride of %lld bytes", (long long)stride).text : "unevenly",
            named(" of ", worst).text, for_each(&line->counts, kind + PIECES, kind).text,
            for_each(&line->counts, kind + IDEAL_PIECES, kind).text),
        fix_for_conflict(summary, worst).text)[L1_WAVEFRONTS] = (double)waste;
}

static void advise_on_atomics(Summary *summary, const Line *line) {
    const Counts *counts = &line->counts;
    const uint64_t *of = counts->of;
    double *avoidable =
        add(summary, line, ATOMIC_REQUESTS, of[ATOMIC_COLLISIONS],
            phrase("makes atomics that collide: in each warp, %s of %s lanes wait for another on "
                   "the same address%s",
                   for_each(counts, ATOMIC_COLLISIONS, ATOMIC_REQUESTS).text,
                   for_each(counts, ATOMICS, ATOMIC_REQUESTS).text,
                   named(" of ", &line->worst_requests[ATOMIC_REQUESTS]).text),
            "Add up within the thread, the warp or the block first, and then make one atomic for "
            "the lot.");
    avoidable[SAME_ADDRESS_ATOMICS] = summary->tally->estimate.demand.of[SAME_ADDRESS_ATOMICS] *
                                      share(of[ATOMIC_COLLISIONS], summary->counts.of[ATOMICS]);
    avoidable[L1_WAVEFRONTS] = (double)of[L1_COST] * share(of[ATOMIC_COLLISIONS], of[ATOMICS]);
}

static void advise_on_divergence(Summary *summary, const Line *line) {
    const Counts *counts = &line->counts;
    const uint64_t *of = counts->of;
    double *avoidable =
        add(summary, line, BRANCHES, of[IDLE_LANE_STEPS] / WARP_SIZE,
            line->worst_requests[BRANCHES].request.is_loop
                ? phrase("loops longer in some lanes than in others, so %s of a warp's 32 are idle "
                         "in each iteration",
                         for_each(counts, IDLE_LANE_STEPS, BRANCHES).text)
                : phrase("divides the warp in %.0f%% of its tests, and the two sides run one after "
                         "the other",
                         100 * share(of[DIVERGENT_BRANCHES], of[BRANCHES])),
            "That is divergence. Give neighbouring threads like work, so that whole warps go the "
            "same way.");
    const double *demand = summary->tally->estimate.demand.of,
                 idle = (1 - counts_active_lanes(&summary->counts) / WARP_SIZE),
                 lost = fmax(idle, demand[IDLE_INSTRUCTIONS] / demand[INSTRUCTIONS]) *
                        share(of[IDLE_LANE_STEPS], summary->counts.of[IDLE_LANE_STEPS]);
    for (Quantity kind = INSTRUCTIONS; kind <= INTEGER_INSTRUCTIONS; kind++)
        avoidable[kind] = lost * demand[kind];
    avoidable[L1_WAVEFRONTS] = lost * demand[L1_WAVEFRONTS];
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
        summary->advice.items[summary->advice.count - 1].is_glaring =
            of[kind + PIECES] >= 4 * of[kind + IDEAL_PIECES];
    }
    if (matters(of[ATOMIC_COLLISIONS], of[ATOMICS])) advise_on_atomics(summary, line);
    if (matters(of[CONSTANT_ADDRESSES] - of[CONSTANT_REQUESTS], of[CONSTANT_REQUESTS]))
        add(summary, line, CONSTANT_REQUESTS, of[CONSTANT_ADDRESSES] - of[CONSTANT_REQUESTS],
            phrase("reads %s addresses of constant memory in each warp, and they are served one at "
                   "a time",
                   for_each(counts, CONSTANT_ADDRESSES, CONSTANT_REQUESTS).text),
            "Constant memory suits a value that all lanes read. Keep a table that they index in "
            "__shared__ or global memory.")[CONSTANT_LOOKUPS] =
            (double)(of[CONSTANT_ADDRESSES] - of[CONSTANT_REQUESTS]);
    if (matters(of[IDLE_LANE_STEPS], of[BRANCHES] * WARP_SIZE)) advise_on_divergence(summary, line);
}

static int costliest_first(const void *left, const void *right) {
    const Advice *a = left, *b = right;
    if (a->cost != b->cost) return a->cost < b->cost ? 1 : -1;
    return (a->worst > b->worst) - (a->worst < b->worst);
}

void advise(Summary *summary) {
    FOR_EACH (line, summary->lines)
        advise_on_line(summary, line);
    if (summary->advice.count)
        qsort(summary->advice.items, summary->advice.count, sizeof(Advice), costliest_first);
}
