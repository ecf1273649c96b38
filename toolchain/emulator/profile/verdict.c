#include "verdict.h"

#include <math.h>
#include <stdlib.h>

// A change is worth making if it saves this share of the time. This near the floor, none is.
static const double LEAST_SAVING = 0.1, NEAR_FLOOR = 1.5;

// A kernel that is over in this many launches' time has a small problem. Advice on its lines
// then comes before advice on its grid.
enum { SMALL_IN_LAUNCHES = 10 };

const LimitNames limit_names[LIMITS] = {
    [BY_MEMORY] =
        {"memory", "the speed of memory",
         "Move fewer bytes: finish with each part of the data while it is in the caches."},
    [BY_L2] = {"l2", "the speed of the L2 cache",
               "Keep what a block uses again in __shared__ memory or in registers."},
    [BY_L1] = {"l1", "the speed of L1 and shared memory",
               "Use each value that is loaded several times: give a thread several outputs, and "
               "keep them in registers."},
    [BY_CONSTANTS] =
        {"constants", "lookups in constant memory",
         "Constant memory is quick only at fixed addresses. Keep a table that a loop walks "
         "through in global or __shared__ memory."},
    [BY_ISSUE] = {"issue", "the number of its instructions",
                  "Give a thread several elements, so that indices, tests and barriers are shared "
                  "among them, and avoid / and % by a variable."},
    [BY_DOUBLES] = {"doubles", "its arithmetic in double",
                    "Use float where it is exact enough, and write constants as 0.5f."},
    [BY_SPECIALS] = {"specials", "its divisions, roots, exponentials and conversions",
                     "Compute each once, outside the loop, and multiply by a reciprocal."},
    [BY_TENSOR_CORES] = {"tensor_cores", "the speed of the tensor cores",
                         "Give every multiprocessor the same number of tiles."},
    [BY_ATOMICS] = {"atomics", "atomics that wait for each other",
                    "Add up within the block first, in __shared__ memory, and then make one atomic "
                    "for each result."},
    [BY_BLOCKS] = {"blocks", "the rate at which blocks start",
                   "Use fewer blocks, with more threads or with more work for each."},
    [BY_LATENCY] =
        {"latency", "latency: too little is in flight to fill the waits",
         "Let each thread ask for several values before it uses any, as with a float4 or "
         "an unrolled loop, and use fewer barriers."},
    [BY_LAUNCH] = {"launch", "the cost of a launch", ""},
};

static const Shape *usual_shape(const Summary *summary) {
    const Shape *first = summary->tally->shapes.items, *usual = first;
    for (const Shape *shape = first; shape < first + summary->tally->shapes.count; shape++)
        if (shape->launches * volume(shape->grid) > usual->launches * volume(usual->grid))
            usual = shape;
    return usual;
}

static Advice *add(Summary *summary, const Line *line, Counter kind, Phrase fault,
                   const char *fix) {
    Advice *advice = APPEND(summary->advice);
    *advice = (Advice){.line = line,
                       .worst = &line->worst_requests[kind],
                       .fault = fault,
                       .fix = phrase("%s", fix)};
    return advice;
}

static void advise_on_reuse(Summary *summary, const Line *line) {
    const uint64_t *of = line->counts.of;
    const char *first = line->reread[0], *second = line->reread[1];
    if (line->rereads > 0) {
        double *avoidable =
            add(summary, line, GLOBAL_LOADS,
                phrase("loads each element%s%s%s%s from global memory %s times",
                       *first ? " of " : "", first, second ? " and " : "", second ?: "",
                       with_commas((uint64_t)lround(line->rereads)).text),
                "Load a tile once into __shared__ memory, and let the whole block reuse it. If all "
                "lanes read the same few values, keep those in __constant__ memory.")
                ->avoidable.of;
        // Shared memory serves a tile's requests too, but about twice as fast.
        avoidable[L1_WAVEFRONTS] = (double)LESSER(of[L1_COST], 2 * of[GLOBAL_LOADS]) / 2;
        avoidable[L2_TRAFFIC] = (double)of[L2_COST] / 2;
        avoidable[INSTRUCTIONS] = (double)of[GLOBAL_LOADS];
    }
    if (2 * of[REPEATED_STORES] > of[GLOBAL_STORES]) {
        const char *array = line->worst_requests[GLOBAL_STORES].array;
        double *avoidable =
            add(summary, line, GLOBAL_STORES,
                phrase("stores to the same address%s%s in global memory again and again",
                       *array ? " of " : "", array),
                "Keep the running value in a local variable, which is a register, and store it "
                "once "
                "after the loop.")
                ->avoidable.of;
        avoidable[L1_WAVEFRONTS] = avoidable[INSTRUCTIONS] = (double)of[REPEATED_STORES];
        avoidable[L2_TRAFFIC] = (double)of[GLOBAL_STORES + PIECES];
        summary->advice.items[summary->advice.count - 1].saving =
            2 * LEAST_SAVING; // loads then overlap
    }
}

// A line's waste is weighed as on a full GPU, so that a small test gives the advice of a large run.
static double saving_of(const Summary *summary, const Advice *advice, bool fills_card) {
    const Estimate *whole = &summary->tally->estimate;
    Demand before = whole->demand, after;
    if (!fills_card) before.of[BLOCKS] = 0;
    for (Quantity kind = 0; kind < QUANTITIES; kind++)
        after.of[kind] = fmax(before.of[kind] - advice->avoidable.of[kind], 0);
    const double latency = fills_card ? whole->limits[BY_LATENCY] : 0;
    const Estimate with = estimate_launch(&before, 1, latency),
                   without = estimate_launch(&after, 1, latency);
    return 1 - estimate_busy_us(&without) / estimate_busy_us(&with);
}

// What would be saved if so many times as many warps were at work.
static double saving_with_warps(const Estimate *whole, double times) {
    Demand demand = whole->demand;
    demand.of[BLOCKS] /= times;
    const Estimate better = estimate_launch(&demand, 1, whole->limits[BY_LATENCY] / times);
    return 1 - estimate_busy_us(&better) / estimate_busy_us(whole);
}

static const char *shared_array_of(const Summary *summary) {
    FOR_EACH (line, summary->lines)
        if (*line->worst_requests[SHARED_STORES].array)
            return line->worst_requests[SHARED_STORES].array;
    return "its arrays";
}

static void advise_on_launch(Summary *summary, const Shape *shape, Fit fit) {
    const Estimate *whole = &summary->tally->estimate;
    const double launch = whole->limits[BY_LAUNCH];
    const bool is_small = whole->us < SMALL_IN_LAUNCHES * launch ||
                          (volume(shape->grid) > 1 && whole->floor_us < NEAR_FLOOR * launch);
    const char *limit = fit.residency.limited_by;
    if (fit.waves >= 1 && fit.occupancy < 0.5)
        add(summary, &summary->heading, 0,
            phrase("starts a kernel with an occupancy of %.0f%%, limited by %s: a multiprocessor "
                   "holds only %u blocks of %u threads",
                   100 * fit.occupancy, limit, fit.residency.blocks, fit.threads),
            *limit == 's' ? phrase("Make %s no larger than a block needs, or give each block more "
                                   "threads.",
                                   shared_array_of(summary))
                                .text
            : *limit == 'r' ? "Keep fewer values alive in each thread, or use __launch_bounds__."
                            : "Give each block 128 or 256 threads.")
            ->saving = saving_with_warps(whole, 1 / fmax(fit.occupancy, 0.01));
    if (fit.waves >= 0.5) return;
    const double saving = saving_with_warps(whole, 1 / (fit.waves * fmax(fit.occupancy, 0.01)));
    Advice *advice = add(
        summary, &summary->heading, 0,
        phrase(
            "starts a kernel with only %s block%s, which leaves most of the card idle: it has %.0f "
            "multiprocessors, and each can hold %u",
            with_commas(volume(shape->grid)).text, volume(shape->grid) == 1 ? "" : "s",
            card.multiprocessors, fit.residency.blocks),
        "Spread the work over more blocks, with less for each thread. If it is this small, give "
        "one "
        "launch more to do.");
    if (emulated_device.multiprocessors != card.multiprocessors &&
        volume(shape->grid) % emulated_device.multiprocessors == 0)
        advice->fix =
            phrase("%s If the program sizes its grid by the device, set LADDER_CARD, so that "
                   "the device has the card's multiprocessors.",
                   advice->fix.text);
    advice->saving = is_small ? fmin(saving, LEAST_SAVING) : saving;
    advice->is_remark = is_small;
}

static uint64_t use_of(const Line *line, Limit limit) {
    const uint64_t *of = line->counts.of;
    switch (limit) {
    case BY_L1: return of[L1_COST] + of[SHARED_LOADS + PIECES] + of[SHARED_STORES + PIECES];
    case BY_CONSTANTS: return of[CONSTANT_COST];
    case BY_ATOMICS: return of[ATOMICS];
    case BY_MEMORY:
    case BY_L2: return of[L2_COST] + of[ATOMICS];
    case BY_LATENCY: return of[GLOBAL_LOADS];
    default: return 0;
    }
}

static const Line *busiest_line(const Summary *summary, Limit limit) {
    const Line *busiest = &summary->heading;
    FOR_EACH (line, summary->lines)
        if (use_of(line, limit) > use_of(busiest, limit)) busiest = line;
    return busiest;
}

// Wider loads put more bytes in flight, and share each index, test and block among more of them.
static void advise_on_width(Summary *summary, unsigned most_bytes) {
    const Estimate *whole = &summary->tally->estimate;
    const Line *line = busiest_line(summary, BY_LATENCY);
    const WorstRequest *worst = &line->worst_requests[GLOBAL_LOADS];
    const unsigned bytes = worst->request.bytes;
    if (!line->counts.of[GLOBAL_LOADS] || bytes > most_bytes || line->rereads > 0 ||
        request_stride(&worst->request) != bytes)
        return;
    const double times = (double)WIDEST_ACCESS / bytes, saved = 1 - 1 / times;
    const double requests =
        (double)(summary->counts.of[GLOBAL_LOADS] + summary->counts.of[GLOBAL_STORES]);
    Demand demand = whole->demand;
    demand.of[BLOCKS] /= times;
    demand.of[INSTRUCTIONS] -= saved * (requests + demand.of[INTEGER_INSTRUCTIONS]);
    demand.of[INTEGER_INSTRUCTIONS] /= times;
    const Estimate with = estimate_launch(&whole->demand, 1, whole->limits[BY_LATENCY]),
                   without = estimate_launch(&demand, 1, whole->limits[BY_LATENCY] / times);
    const double saving = 1 - estimate_busy_us(&without) / estimate_busy_us(&with);
    if (saving < LEAST_SAVING || estimate_limit(whole) == BY_LAUNCH) return;
    add(summary, line, GLOBAL_LOADS,
        phrase("loads only %u byte%s%s%s in each lane, where one instruction can load 16", bytes,
               bytes == 1 ? "" : "s", *worst->array ? " of " : "", worst->array),
        phrase("Use wider loads: give each thread %.0f neighbouring elements, and move them as one "
               "float4 or uint4.",
               times)
            .text)
        ->saving = saving;
}

static const char *remedy_for(Limit limit, const Line *line) {
    if (limit == BY_LATENCY && line->worst_requests[GLOBAL_LOADS].request.bytes == WIDEST_ACCESS)
        return "Its loads are as wide as they can be. Let each thread ask for several before it "
               "uses any, and use fewer barriers.";
    if (limit == BY_L2 && line->counts.of[SHARED_STORES])
        return "Make the tile larger, so that fewer blocks load each element.";
    return limit_names[limit].remedy;
}

// When no line wastes anything, the limit itself says what to change. The floor takes doubles to be
// needed, so being near it is no reason to keep them.
static void advise_on_limit(Summary *summary) {
    const Estimate *whole = &summary->tally->estimate;
    const Limit limit = estimate_limit(whole);
    if (limit == BY_LAUNCH || (limit != BY_DOUBLES && whole->us < NEAR_FLOOR * whole->floor_us))
        return;
    const Line *busiest = busiest_line(summary, limit);
    const Counter kind = limit == BY_ATOMICS                                  ? ATOMIC_REQUESTS
                         : limit == BY_L1 && busiest->counts.of[SHARED_LOADS] ? SHARED_LOADS
                                                                              : GLOBAL_LOADS;
    const char *array = busiest->worst_requests[kind].array;
    Advice *advice =
        add(summary, busiest, kind,
            busiest == &summary->heading
                ? phrase("starts a kernel whose time goes in no one line")
                : phrase("meets that limit most%s%s", *array ? ", in its use of " : "", array),
            remedy_for(limit, busiest));
    advice->saving = LEAST_SAVING;
    advice->is_remark = true;
    summary->worth_taking = 1;
}

static int by_saving(const void *left, const void *right) {
    const Advice *a = left, *b = right;
    if (a->saving != b->saving) return a->saving < b->saving ? 1 : -1;
    return (a->worst > b->worst) - (a->worst < b->worst);
}

void verdict_weigh_advice(Summary *summary) {
    const Shape *shape = usual_shape(summary);
    const Fit fit = summary_fit(summary, shape);
    const size_t wastes = summary->advice.count;
    FOR_EACH (line, summary->lines)
        advise_on_reuse(summary, line);
    FOR_EACH (advice, summary->advice)
        advice->saving = fmax(advice->saving, saving_of(summary, advice, fit.waves >= 1));
    bool has_other_gains = false;
    FOR_EACH (advice, summary->advice)
        has_other_gains |= advice->saving >= LEAST_SAVING;
    if (fit.waves >= 1) advise_on_width(summary, has_other_gains ? 2 : 4);
    advise_on_launch(summary, shape, fit);
    for (size_t i = 0; i < summary->advice.count; i++) {
        Advice *advice = &summary->advice.items[i];
        summary->worth_taking += advice->saving >= LEAST_SAVING;
        advice->is_remark |= i >= wastes && advice->saving < LEAST_SAVING;
    }
    if (!summary->worth_taking) advise_on_limit(summary);
    if (summary->advice.count)
        qsort(summary->advice.items, summary->advice.count, sizeof(Advice), by_saving);
}

Phrase verdict_time(const Summary *summary) {
    const uint64_t launches = summary->tally->launches;
    const double us = summary->tally->estimate.us;
    if (launches == 1) return phrase("1 launch, about %s by estimate", time_text(us).text);
    return phrase("%s launches, about %s each and %s in all by estimate",
                  with_commas(launches).text, time_text(us / (double)launches).text,
                  time_text(us).text);
}

// By the one of the card's peaks that it comes nearest to.
static Phrase speed_text(const Estimate *estimate) {
    const double *of = estimate->demand.of, us = estimate->us;
    const struct {
        double rate, peak;
        const char *unit;
    } speeds[] = {{of[NEEDED_BYTES] / us / 1e3, card.memory_gbs, "GB/s"},
                  {of[FLOAT_FLOPS] / us / 1e6, card.float_tflops, "TFLOP/s"},
                  {of[DOUBLE_FLOPS] / us / 1e6, card.double_tflops, "TFLOP/s in double"},
                  {of[TENSOR_FLOPS] / us / 1e6, estimate_tensor_peak(&estimate->demand),
                   "TFLOP/s on tensor cores"}},
      *best = speeds;
    for (size_t i = 1; i < COUNT_OF(speeds); i++)
        if (speeds[i].rate / speeds[i].peak > best->rate / best->peak) best = &speeds[i];
    const double percent = 100 * best->rate / best->peak;
    return phrase("%.*f %s, %s of the card's peak", best->rate < 0.995 ? 2 : best->rate < 9.95,
                  best->rate, best->unit,
                  percent < 1 ? "under 1%" : phrase("%.0f%%", percent).text);
}

Phrase verdict_reason(const Summary *summary) {
    const Estimate *estimate = &summary->tally->estimate;
    const double times = estimate->us / estimate->floor_us;
    return phrase(
        "It is limited by %s. It takes %.*f times as long as this card must, for its bytes and "
        "arithmetic, which is %s. It would reach %s.",
        limit_names[estimate_limit(estimate)].cause, times < 9.95, times,
        time_text(estimate->floor_us).text, speed_text(estimate).text);
}

bool verdict_names(const Summary *summary, const Advice *advice) {
    bool has_better = false;
    for (size_t i = 0; i < summary->worth_taking; i++)
        has_better |= !summary->advice.items[i].is_remark;
    return advice < summary->advice.items + summary->worth_taking ||
           (advice->is_glaring && !has_better);
}

Phrase verdict_fix(const Summary *summary, const Advice *advice) {
    return phrase("%s%s", advice->fix.text,
                  advice < summary->advice.items + summary->worth_taking
                      ? ""
                      : " In this kernel, that would save under a tenth of the time.");
}

const char *verdict_without_advice(const Summary *summary) {
    const bool is_short = estimate_limit(&summary->tally->estimate) == BY_LAUNCH;
    FOR_EACH (advice, summary->advice)
        if (verdict_names(summary, advice))
            return is_short && !summary->worth_taking ? "To save more, give each launch more to do."
                                                      : "";
    return is_short
               ? "No change within the kernel would save much. Give each launch more to do."
               : "No change within the kernel would save much, since it is near that least time.";
}
