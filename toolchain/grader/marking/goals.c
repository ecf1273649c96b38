#include "goals.h"

#include "formula.h"

enum { LINES_NAMED = 2 };

static const EmuCountsEntry *counts_in(const Entry *entry) {
    return entry->kind == EMU_ENTRY_COUNTS ? (const EmuCountsEntry *)entry->bytes.data : NULL;
}

static double value_of(const Count *count, const uint64_t *of) {
    if (count->over == EMU_COUNTS) return (double)of[count->of];
    return of[count->over] ? (double)of[count->of] / (double)of[count->over] : 0;
}

// How much of a miss is this line's. No line is to blame for too little of a plain count.
static double blame(const Need *need, double limit, const EmuCountsEntry *line) {
    const Count *count = need->count;
    if (count->of >= EMU_THREADS) return 0; // that is the launch's doing
    if (count->over == EMU_COUNTS || count->over == EMU_BLOCKS)
        return need->at_least ? 0 : (double)line->of[count->of];
    return (need->at_least ? 1 : -1) * (limit - value_of(count, line->of)) *
           (double)line->of[count->over];
}

static const char *figure(double value) {
    return format("%.*f", value == (double)(uint64_t)value ? 0 : 2, value);
}

static void name_lines(const Need *need, double limit, const Trace *trace, Text *feedback) {
    const EmuCountsEntry *named = NULL;
    for (int i = 0; i < LINES_NAMED; i++) {
        const EmuCountsEntry *worst = NULL;
        FOR_EACH (entry, *trace) {
            const EmuCountsEntry *line = counts_in(entry);
            if (line && line != named &&
                blame(need, limit, line) > (worst ? blame(need, limit, worst) : 0))
                worst = line;
        }
        if (!worst) return;
        const bool says_more = *worst->advice && (!named || !equal(named->advice, worst->advice));
        const char *part =
            need->count->over == EMU_BLOCKS
                ? "some are here"
                : format("%s is %s", need->count->name, figure(value_of(need->count, worst->of)));
        TEXT_PRINT(feedback, "  %s:%d: %s.%s%s\n", worst->file, (int)worst->line, part,
                   says_more ? " " : "", says_more ? worst->advice : "");
        named = worst;
    }
}

bool goal_is_met(const Goal *goal, const Trial *trial, const Trace *trace, Text *feedback) {
    const Entry *unfollowed = trace_first(trace, EMU_ENTRY_UNFOLLOWED);
    if (unfollowed) {
        TEXT_PRINT(feedback,
                   "the emulator cannot follow %s, so its counts earn no "
                   "marks. Write it with no jump into a loop.\n",
                   unfollowed->bytes.data);
        return false;
    }
    const Entry *error = trace_first(trace, EMU_ENTRY_ERROR);
    if (error) {
        TEXT_PRINT(feedback, "a kernel with an error is not counted, so mend this first: %s\n",
                   error->bytes.data);
        return false;
    }
    uint64_t totals[EMU_COUNTS] = {0};
    FOR_EACH (entry, *trace)
        for (int i = 0; counts_in(entry) && i < EMU_COUNTS; i++)
            totals[i] += counts_in(entry)->of[i];

    bool all_met = trace_first(trace, EMU_ENTRY_COUNTS) != NULL;
    if (!all_met) text_add_string(feedback, "the profile is empty\n");
    for (const Need *need = goal->needs; need < goal->needs + goal->need_count; need++) {
        const double value = value_of(need->count, totals),
                     limit = formula_value(need->limit, trial->text);
        const bool is_met = need->at_least ? value >= limit : value <= limit;
        TEXT_PRINT(feedback, "%s is %s, %s the goal is at %s %s\n", need->count->name,
                   figure(value), is_met ? "and" : "but", need->at_least ? "least" : "most",
                   figure(limit));
        if (!is_met) name_lines(need, limit, trace, feedback);
        all_met &= is_met;
    }
    return all_met;
}
