// The profile for a terminal.
#include <math.h>
#include <string.h>

#include "counter.h"
#include "formats.h"
#include "sample.h"
#include "verdict.h"

enum { MOST_ADVICE = 5, MOST_SHAPES_SHOWN = 3, WIDTH = 100 };

const Word profile_words[] = {
    {"warp", "32 threads that take each instruction together. Each of them is a lane"},
    {"request", "one load or store by a warp"},
    {"sector", "32 bytes of global memory, which is the least that it can move"},
    {"wavefront",
     "one turn of shared memory. A request needs only one, unless its lanes must queue"},
    {"L1, L2", "caches: a small one in each multiprocessor, and a large one that all share"},
    {"occupancy", "how much of a multiprocessor's room for threads the launch can use"},
    {0}};

static void write_wrapped(FILE *file, int indent, const char *text) {
    while (*text) {
        int length = (int)strlen(text);
        if (length > WIDTH - indent) {
            length = WIDTH - indent;
            while (length > 0 && text[length] != ' ')
                length--;
            if (length == 0) length = (int)strcspn(text, " ");
        }
        fprintf(file, "%*s%.*s\n", indent, "", length, text);
        text += length + (text[length] == ' ');
    }
}

void write_counts_text(FILE *file, const Counts *counts) {
    static const char *const names[] = {"global loads", "global stores", "shared loads",
                                        "shared stores"};
    const uint64_t *of = counts->of;
    for (Counter kind = GLOBAL_LOADS; kind < ATOMIC_REQUESTS; kind += GLOBAL_STORES)
        if (of[kind])
            fprintf(file, "  %-15s%s requests, %s %s (ideal %s)\n", names[kind / GLOBAL_STORES],
                    with_commas(of[kind]).text, with_commas(of[kind + PIECES]).text,
                    kind < SHARED_LOADS ? "sectors" : "wavefronts",
                    with_commas(of[kind + IDEAL_PIECES]).text);
    if (of[ATOMICS])
        fprintf(file, "  %-15s%s, of which %s collide\n", "atomics", with_commas(of[ATOMICS]).text,
                with_commas(of[ATOMIC_COLLISIONS]).text);
    if (of[CONSTANT_REQUESTS])
        fprintf(file, "  %-15s%s requests, of which %s differ across the warp\n", "constant reads",
                with_commas(of[CONSTANT_REQUESTS]).text, with_commas(of[CONSTANT_DIFFERING]).text);
    for (size_t i = 0; counter_at(i); i++)
        if (of[FIRST_REGISTERED + i])
            fprintf(file, "  %-14s %s %s\n", counter_at(i)->label,
                    with_commas(of[FIRST_REGISTERED + i]).text, counter_at(i)->unit);
    if (of[BRANCHES])
        fprintf(file, "  %-15s%s, of which %s divide a warp\n", "branches",
                with_commas(of[BRANCHES]).text, with_commas(of[DIVERGENT_BRANCHES]).text);
    if (of[BARRIERS]) fprintf(file, "  %-15s%s\n", "barriers", with_commas(of[BARRIERS]).text);
    if (of[WARP_STEPS])
        fprintf(file, "  %-15s%.1f of 32\n", "active lanes", counts_active_lanes(counts));
}

void write_demand_text(FILE *file, const Demand *demand) {
#define OF(quantity) with_commas((uint64_t)llround(demand->of[quantity])).text
    fprintf(file, "  %-15s%s: %s float, %s double, %s special, %s integer\n", "instructions",
            OF(INSTRUCTIONS), OF(FLOAT_INSTRUCTIONS), OF(DOUBLE_INSTRUCTIONS),
            OF(SPECIAL_INSTRUCTIONS), OF(INTEGER_INSTRUCTIONS));
    if (demand->of[TENSOR_FLOPS] > 0)
        fprintf(file, "  %-15s%s flops\n", "tensor cores", OF(TENSOR_FLOPS));
    fprintf(file, "  %-15s%s sectors hit L1, %s hit L2, and memory moves %s bytes\n", "caches",
            OF(L1_HITS), OF(L2_HITS), OF(MEMORY_BYTES));
    fprintf(file, "  %-15s%s waits for loads, and %s atomics on one place\n", "in turn",
            OF(DEPENDENT_LOADS), OF(SAME_ADDRESS_ATOMICS));
#undef OF
}

const char *profile_introduction(void) {
    static Phrase text;
    text = phrase(
        "The times are estimates, with nothing in the caches, for: %s.%s", card_text().text,
        sample_has_left_work_out()
            ? " Only a sample of each large launch ran, so the program's results are not valid."
            : "");
    return text.text;
}

static void write_kernel(FILE *file, const Summary *summary) {
    const KernelTally *tally = summary->tally;
    fprintf(file, "\nKernel %s: %s\n", summary->name, verdict_time(summary).text);
    write_wrapped(file, 2, verdict_reason(summary).text);
    size_t named = 0;
    FOR_EACH (advice, summary->advice) {
        if (!verdict_names(summary, advice) || named++ >= MOST_ADVICE) continue;
        const EmuSite site = advice->line->site;
        fprintf(file, "  %s:%d: line %d %s.\n", site.file, site.line, site.line,
                advice->fault.text);
        write_wrapped(file, 4, verdict_fix(summary, advice).text);
    }
    if (named > MOST_ADVICE)
        fprintf(file, "  %s=FILE.html shows %zu more.\n",
                emu_settings.is_example ? "--profile" : "LADDER_PROFILE", named - MOST_ADVICE);
    write_wrapped(file, 2, verdict_without_advice(summary));
    fputs("\n  The details:\n", file);
    for (size_t i = 0; i < LESSER(tally->shapes.count, MOST_SHAPES_SHOWN); i++)
        write_wrapped(file, 2, summary_describe(summary, &tally->shapes.items[i]).text);
    if (tally->sampled)
        fprintf(file, "  It was sampled: the counts are scaled up from a part of it.\n");
    write_counts_text(file, &summary->counts);
    write_demand_text(file, &tally->estimate.demand);
}

static bool is_shown(const StepTally *step) {
    return !step->has_findings && step->threads;
}

static double time_of(const StepTally *step) {
    return fmax(step->estimate.us, step->us_with_copies);
}

static unsigned rank_of(const StepTally *step) {
    unsigned rank = 1;
    FOR_EACH (each, tallies.steps)
        rank += is_shown(each) && time_of(each) < time_of(step);
    return rank;
}

void write_ranking_text(FILE *file) {
    static const char layout[] = "  %-13s%11s%6s  %s\n";
    fprintf(file, layout, "step", "estimate", "rank", "limited by");
    FOR_EACH (step, tallies.steps)
        if (is_shown(step))
            fprintf(file, layout, step->name, time_text(time_of(step)).text,
                    with_commas(rank_of(step)).text,
                    step->us_with_copies > 2 * step->estimate.us
                        ? "its copies"
                        : limit_names[estimate_limit(&step->estimate)].cause);
    if (!emu_settings.runs_only_sample)
        fprintf(file,
                "  Steps differ most at a GPU's sizes. Try a large --size with --sample-only.\n");
}

static void write_steps(FILE *file) {
    static const char layout[] = "  %-13s%11s%11s%11s%11s%12s%13s%9s%7s%s\n";
    fprintf(file, "\n");
    fprintf(file, layout, "step", "threads", "requests", "sectors", "ideal", "wavefronts",
            "branches", "barriers", "lanes", "");
    FOR_EACH (step, tallies.steps) {
        const uint64_t *of = step->counts.of;
        if (!is_shown(step)) continue;
        fprintf(
            file, layout, step->name, with_commas(step->threads).text,
            with_commas(of[GLOBAL_LOADS] + of[GLOBAL_STORES]).text,
            with_commas(of[GLOBAL_LOADS + PIECES] + of[GLOBAL_STORES + PIECES]).text,
            with_commas(of[GLOBAL_LOADS + IDEAL_PIECES] + of[GLOBAL_STORES + IDEAL_PIECES]).text,
            with_commas(of[SHARED_LOADS + PIECES] + of[SHARED_STORES + PIECES]).text,
            with_commas(of[BRANCHES]).text, with_commas(of[BARRIERS]).text,
            phrase("%.1f", counts_active_lanes(&step->counts)).text,
            step->sampled ? "  sampled" : "");
    }
    fprintf(file, "  Requests and sectors are global memory's, and wavefronts shared memory's. "
                  "Lanes are the active ones, of 32.\n\n");
    write_ranking_text(file);
}

static void write_words(FILE *file) {
    fputs("\nIts words:\n", file);
    for (const Word *word = profile_words; word->word; word++)
        fprintf(file, "  %-11s%s\n", word->word, word->meaning);
}

void write_text(FILE *file, const Summaries *summaries) {
    fprintf(file, "\nProfile: what a GPU would do, as counted on the emulator.\n");
    write_wrapped(file, 0, profile_introduction());
    FOR_EACH (summary, *summaries)
        write_kernel(file, summary);
    if (tallies.steps.count) write_steps(file);
    write_words(file);
    fprintf(file, "\nTo measure the same on a GPU:\n  %s\n", summary_ncu_command().text);
}
