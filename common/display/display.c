#include "display.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../base/console.h"
#include "../base/whole_file.h"
#include "png_file.h"
#include "window.h"

static _Noreturn void cannot_write(const char *path, int error) {
    console_fail(EXIT_FAILURE, "cannot write %s: %s", path, strerror(error));
}

static int frames_from_environment(void) {
    const char *text = getenv("LADDER_FRAMES");
    if (!text || !*text) return 0;
    char *end;
    const long frames = strtol(text, &end, 10);
    if (*end || frames < 1 || frames > DISPLAY_MAX_FRAMES)
        console_fail(EXIT_BAD_USAGE,
                     "LADDER_FRAMES: '%s' is not accepted; give a whole number from 1 to %d", text,
                     DISPLAY_MAX_FRAMES);
    return (int)frames;
}

static bool is_the_input(const char *path) {
    return display_settings.input && is_same_file(path, display_settings.input);
}

void display_prepare(void) {
    DisplaySettings *settings = &display_settings;
    const char *output = getenv("LADDER_OUTPUT");
    if (!settings->name) settings->name = program_invocation_short_name;
    if (!settings->output && output && *output) settings->output = output;
    if (!settings->frames) settings->frames = frames_from_environment();
    if (settings->output && is_the_input(settings->output))
        console_fail(EXIT_BAD_USAGE,
                     "%s is the input, and would be lost. Name another file for the output",
                     settings->output);
    const int error = settings->output ? whole_file_check(settings->output) : 0;
    if (error) cannot_write(settings->output, error);
}

static void save(const DisplayShow *show, const char *path) {
    const int wanted = display_settings.frames ? display_settings.frames : DISPLAY_DEFAULT_FRAMES;
    const int frames = show->draw_frame ? wanted : 1;
    PngFile file;
    png_file_open(&file, path, show->picture, frames);
    for (int tick = 1; tick <= frames && !file.error; tick++) {
        console_progress("saving %s: frame %d of %d", path, tick, frames);
        if (show->draw_frame) show->draw_frame(show->data, tick);
        png_file_add_frame(&file, show->picture);
    }
    const int error = png_file_close(&file);
    console_progress_done();
    if (error) cannot_write(path, error);
}

static void show_or_save(const DisplayShow *show) {
    const char *why_not = window_why_not();
    if (!why_not) {
        window_run(show);
        return;
    }
    char path[FILENAME_MAX];
    snprintf(path, sizeof path, "%s.png", display_settings.name);
    if (is_the_input(path)) snprintf(path, sizeof path, "%s-output.png", display_settings.name);
    save(show, path);
    console_note("%s, so the picture is in %s", why_not, path);
}

void display_show_and_exit(const DisplayShow *show) {
    display_prepare();
    fflush(stdout);
    if (display_settings.output)
        save(show, display_settings.output);
    else if (!display_settings.unseen)
        show_or_save(show);
    if (show->on_exit) show->on_exit(show->data);
    exit(display_settings.exit_status);
}
