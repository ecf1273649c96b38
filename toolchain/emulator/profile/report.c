// Writes the profile when the program ends: to standard error, or to a file, whole or not at all.
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "advice.h"
#include "events/listener.h"
#include "formats.h"
#include "line_counts.h"
#include "verdict.h"

static void (*write_report)(FILE *file, const Summaries *summaries);
static char *path; // in full, since the program may change its folder

static bool ends_with(const char *text, const char *end) {
    return strlen(text) >= strlen(end) && strcasecmp(text + strlen(text) - strlen(end), end) == 0;
}

// A draft beside the file, or the file itself if it is a device or a pipe.
static FILE *open_draft(char **draft) {
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    *draft = NULL;
    if (exists && !S_ISREG(status.st_mode)) return fopen(path, "w");
    if ((exists && access(path, W_OK) != 0) || asprintf(draft, "%s.%d.draft", path, getpid()) < 0)
        return NULL;
    return fopen(*draft, "wx");
}

// A file that cannot be written is refused before the program runs.
static void prepare_report(void) {
    const char *name = emu_settings.profile;
    if (emu_settings.runs_only_sample)
        tell("only a sample of each launch runs, so this program's results are not valid.");
    if (strcmp(name, "1") == 0) return;
    write_report = ends_with(name, ".json")                              ? write_json
                   : ends_with(name, ".html") || ends_with(name, ".htm") ? write_html
                                                                         : NULL;
    if (!write_report)
        refuse_usage("--profile: '%s' is not accepted; give a name that ends in .json or .html",
                     name);
    char *folder = getcwd(NULL, 0), *draft;
    path = realpath(name, NULL);
    if (!path && asprintf(&path, "%s/%s", *name == '/' || !folder ? "" : folder, name) < 0)
        give_up("out of memory");
    FILE *file = open_draft(&draft);
    if (!file) refuse_usage("--profile: cannot write %s: %s", name, strerror(errno));
    fclose(file);
    if (draft) remove(draft);
    free(draft);
    free(folder);
}

static bool save(const Summaries *summaries) {
    char *draft;
    FILE *file = open_draft(&draft);
    if (file) write_report(file, summaries);
    const bool whole = file && !ferror(file),
               saved = file && fclose(file) == 0 && whole && (!draft || rename(draft, path) == 0);
    if (saved)
        tell("the profile is in %s", emu_settings.profile);
    else
        tell("cannot write %s: %s", emu_settings.profile, strerror(errno));
    if (draft) remove(draft);
    free(draft);
    return saved;
}

static void report(void) {
    static Summaries summaries;
    summaries = summarise();
    for (size_t i = 0; i < summaries.count; i++)
        advise(&summaries.items[i]);
    line_counts_announce(&summaries); // an assignment's goals count waste that costs no time too
    for (size_t i = 0; i < summaries.count; i++)
        verdict_weigh_advice(&summaries.items[i]);
    for (size_t i = 0; i < tallies.kernels.count; i++)
        if (tallies.kernels.items[i]->has_findings)
            tell("kernel %s has no profile. Mend its mistake first.",
                 tallies.kernels.items[i]->kernel->name);
    if (tallies.kernels.count == 0) tell("no kernel ran, so the profile is empty.");
    if (summaries.count == 0 && tallies.kernels.count > 0) return;
    if (path && !save(&summaries)) finding_fail_run();
    if (!path && summaries.count > 0) write_text(stderr, &summaries);
}

static bool is_wanted(void) {
    return emu_settings.profile != NULL;
}

LISTENER(.is_wanted = is_wanted, .program_starting = prepare_report, .program_ended = report);
