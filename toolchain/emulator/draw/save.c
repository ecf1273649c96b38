// Saves the drawing when the program ends, however it ends, and opens it if it is asked to.
#include <emu/trace.h>
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "events/listener.h"
#include "events/source_line.h"
#include "formats.h"
#include "reports/page.h"
#include "reports/report_file.h"

enum { MOST_FILE_BYTES = 4900000 };

static void (*write_drawing)(FILE *file, size_t budget) = drawing_write_page;
static ReportFile file;
static bool opens;
static pid_t owner; // a child that the program forks has a copy of all this

// After the program, or after the script if the program is Python.
static char *usual_name(void) {
    const char *name = program_invocation_short_name;
    for (char **word = emu_settings.arguments; word && *word && strncmp(name, "python", 6) == 0;
         word++)
        if (name_ends_with(*word, ".py")) name = basename(*word);
    return strdup(
        phrase("%.*s.html", (int)(strlen(name) - (name_ends_with(name, ".py") ? 3 : 0)), name)
            .text);
}

// The user has not chosen this name, so a file of theirs must not be lost to it.
static void refuse_to_replace(const char *name) {
    char start[256] = "";
    FILE *existing = fopen(name, "r");
    if (!existing) return;
    const size_t length = fread(start, 1, sizeof start - 1, existing);
    fclose(existing);
    if (length && !strstr(start, "<title>CUDA Ladder: drawing"))
        refuse_usage("--draw: %s is not a drawing, and would be lost. Name another file, as in "
                     "--draw=run.html",
                     name);
}

// An instruction in a library has the line of the user's call of it.
static void find_lines(void) {
    ARRAY_OF(const void *) calls = {0};
    FOR_EACH (site, drawing.sites)
        for (size_t c = 0; c < COUNT_OF(drawing.sites.items->calls); c++)
            *APPEND(calls) = site->calls[c];
    source_lines_prepare(calls.items, calls.count);
    free(calls.items);
    FOR_EACH (site, drawing.sites) {
        for (size_t c = 0; c < COUNT_OF(site->calls) && !site->line.file; c++)
            site->line = source_line_of_call(site->calls[c]);
        if (!site->line.file) site->line = site->kernel->site;
    }
}

static void open_in_browser(void) {
    posix_spawn_file_actions_t quietly;
    posix_spawn_file_actions_init(&quietly);
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        posix_spawn_file_actions_addopen(&quietly, descriptor, "/dev/null", O_RDWR, 0);
    posix_spawnp(&(pid_t){0}, "xdg-open", &quietly, NULL, (char *[]){"xdg-open", file.path, NULL},
                 environ);
    posix_spawn_file_actions_destroy(&quietly);
}

static void save(void) {
    if (getpid() != owner || (!file.path && !IS_HEARD(drawing_made))) return;
    owner = 0;
    record_finish();
    find_lines();
    for (size_t i = 0; i < drawing.launches.count; i++)
        shape_arrays(drawing.launches.items[i]);
    char *text = NULL;
    size_t length = SIZE_MAX;
    for (size_t budget = DRAWING_BUDGET; length > MOST_FILE_BYTES && budget > 0;) {
        free(text);
        drawing_fit(budget);
        FILE *memory = open_memory(&text, &length);
        write_drawing(memory, budget);
        fclose(memory);
        budget = (size_t)(0.9 * (double)budget * MOST_FILE_BYTES /
                          (double)GREATER(length, MOST_FILE_BYTES));
    }
    if (!file.path)
        ANNOUNCE(drawing_made, text, length);
    else if (report_file_save(&file, "the drawing", text, length) && opens)
        open_in_browser();
    free(text);
}

static void prepare(void) {
    owner = getpid();
    at_quick_exit(save);
    if (strcmp(emu_settings.draw, EMU_DRAW_FOR_GRADER) == 0 && IS_HEARD(drawing_made)) return;
    const bool is_named = strcmp(emu_settings.draw, "1") != 0;
    static char *name; // which `file` goes on using
    name = is_named ? strdup(emu_settings.draw) : usual_name();
    char *choices = strcasestr(name, ".svg#");
    if (choices) {
        choices[strlen(".svg")] = '\0';
        still_choose(choices + strlen(".svg#"));
    }
    if (name_ends_with(name, ".json"))
        write_drawing = drawing_write_json;
    else if (name_ends_with(name, ".svg"))
        write_drawing = drawing_write_still;
    else if (!name_ends_with(name, ".html") && !name_ends_with(name, ".htm"))
        refuse_usage("--draw: '%s' is not accepted; give a name that ends in .html, .svg or .json",
                     name);
    if (emu_settings.profile && strcmp(emu_settings.profile, name) == 0)
        refuse_usage("--draw and --profile cannot both go to %s", name);
    if (!is_named) refuse_to_replace(name);
    opens = !is_named && (*(getenv("DISPLAY") ?: "") || *(getenv("WAYLAND_DISPLAY") ?: ""));
    file = report_file_prepare("--draw", name);
}

LISTENER(.is_wanted = drawing_is_wanted, .program_starting = prepare, .program_ended = save,
         .program_crashing = save);
