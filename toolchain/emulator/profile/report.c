// Writes the profile when the program ends: to standard error, or to a file, whole or not at all.
#include <stdlib.h>
#include <string.h>

#include "advice.h"
#include "device/threads/block.h"
#include "events/listener.h"
#include "formats.h"
#include "line_counts.h"
#include "reports/page.h"
#include "reports/report_file.h"
#include "verdict.h"

static void (*write_report)(FILE *file, const Summaries *summaries);
static ReportFile file;

static void prepare_report(void) {
    const char *name = emu_settings.profile;
    if (strcmp(name, "1") == 0) return;
    write_report = name_ends_with(name, ".json")                                   ? write_json
                   : name_ends_with(name, ".html") || name_ends_with(name, ".htm") ? write_html
                                                                                   : NULL;
    if (!write_report)
        refuse_usage("--profile: '%s' is not accepted; give a name that ends in .json or .html",
                     name);
    file = report_file_prepare("--profile", name);
}

static void save(const Summaries *summaries) {
    char *text;
    size_t length;
    FILE *memory = open_memory(&text, &length);
    write_report(memory, summaries);
    fclose(memory);
    report_file_save(&file, "the profile", text, length);
    free(text);
}

static void report(void) {
    static Summaries summaries;
    summaries = summarise();
    FOR_EACH (summary, summaries)
        advise(summary);
    line_counts_announce(&summaries); // an assignment's goals count waste that costs no time too
    FOR_EACH (summary, summaries)
        verdict_weigh_advice(summary);
    for (size_t i = 0; i < tallies.kernels.count; i++)
        if (tallies.kernels.items[i]->has_findings)
            tell("kernel %s has no profile. Mend its mistake first.",
                 tallies.kernels.items[i]->kernel->name);
    if (tallies.kernels.count == 0) tell("no kernel ran, so the profile is empty.");
    if (summaries.count == 0 && tallies.kernels.count > 0) return;
    if (file.path) save(&summaries);
    if (!file.path && summaries.count > 0) write_text(stderr, &summaries);
}

// A program that checks itself may abort at its first sampled result, or a kernel may fail on one.
static void report_what_ran(void) {
    static bool has_reported;
    if (has_reported || !emu_settings.runs_only_sample || tallies.kernels.count == 0) return;
    has_reported = true;
    if (emu_block) tally_abandon_launch();
    report();
}

static bool is_wanted(void) {
    return emu_settings.profile != NULL;
}

LISTENER(.is_wanted = is_wanted, .program_starting = prepare_report, .program_ended = report,
         .program_crashing = report_what_ran, .program_aborting = report_what_ran);
