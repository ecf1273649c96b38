#include "submission.h"

#include <fnmatch.h>
#include <string.h>

#include "options.h"
#include "outline.h"
#include "screen.h"
#include "toolchain/support/files.h"

// How surely a file is the answer, by its name.
typedef enum Fit { NO_FIT, ONLY_SOURCE, RENAMED, NAMED, IN_ITS_FOLDER } Fit;

// A renamed one is such as my_saxpy_v2.cu.
static Fit fit_of_name(const char *name, const char *wanted) {
    const char *extension = strrchr(wanted, '.');
    if (is_copy_of(name, wanted)) return NAMED;
    return strcasestr(name, format("%.*s", (int)(extension - wanted), wanted)) &&
                   has_ending(name, format("%s %s.txt", extension, extension))
               ? RENAMED
               : NO_FIT;
}

static bool is_a_lessons_name(const char *name) {
    const Lesson *lesson = all_lessons();
    while (lesson->name && strcasecmp(lesson->name, name) != 0)
        lesson++;
    return lesson->name != NULL;
}

static bool is_a_drills_name(const char *name) {
    const Exercise *exercise = exercise_named(up_to(name, "."));
    return exercise && exercise->is_drill;
}

static Fit fit_of(const Task *task, const char *path, bool is_only_task) {
    const char *name = basename(path), *folder = basename(directory_of(path));
    if (!task->ladder) {
        if (is_one_of(name, "trial.cu reference.cu model.cu") || list_has(&task->files, name))
            return NO_FIT;
        return fit_of_name(name, task->answer)
                   ?: has_ending(name, ".cu .cu.txt") ? ONLY_SOURCE
                                                      : NO_FIT;
    }
    if (task->exercise->is_drill)
        return strcasestr(format("/%s", path), format("/%s/drills/", task->exercise->lesson->name))
                   ? (is_copy_of(name, basename(task->answer)) ? IN_ITS_FOLDER : NO_FIT)
                   : fit_of_name(name, format("%s.cuh", task->name));
    if (is_a_drills_name(name)) return NO_FIT;
    const Fit as_exercise = fit_of_name(name, "exercise.cuh"),
              by_lesson = fit_of_name(name, format("%s.cuh", task->name));
    if (as_exercise && strcasecmp(folder, task->name) == 0)
        return as_exercise == NAMED ? IN_ITS_FOLDER : RENAMED;
    if (by_lesson) return by_lesson;
    return as_exercise && is_only_task && !is_a_lessons_name(folder) ? ONLY_SOURCE : NO_FIT;
}

static bool is_untouched(const Task *task, const char *text) {
    return screen_is_blank(text) || is_starter(task, text);
}

// The starter may have kept the answer's name, and the work have been saved beside it. So a
// starter comes after any file that has the function, and before any that has neither that nor the
// name.
static int rank_of(const Task *task, HandedFile *file, Fit fit) {
    enum { NEITHER = 1, STARTER };
    if (!fit || file->obstacle) return 0;
    const char *text = handed_text(file);
    if (text && is_untouched(task, text)) return STARTER;
    const bool has_function = text && (task->ladder || defines_the_function(task, text));
    return fit == ONLY_SOURCE && !has_function ? NEITHER : 2 * (int)fit + has_function;
}

static Submission unmarkable(const Task *task, const char *path, Outcome outcome,
                             const char *reason) {
    return (Submission){.task = task, .path = path, .mark = mark_with_reason(outcome, reason)};
}

static Submission from_file(const Task *task, Bundle *bundle, HandedFile *file,
                            bool runs_a_starter) {
    const char *text = handed_text(file);
    if (!text)
        return unmarkable(task, file->shown, FAILED,
                          format("it cannot be read: %s", file->obstacle));
    file->is_used = true;
    if (!runs_a_starter && is_untouched(task, text))
        return unmarkable(task, file->shown, UNTOUCHED, format("edit %s", task->answer));
    const int gap = task->exercise && task->exercise->is_drill ? line_of_word(text, GAP_WORD) : 0;
    if (gap)
        return unmarkable(
            task, file->shown, UNTOUCHED,
            format("%s:%d: write something in place of " GAP_WORD, task->answer, gap));
    return (Submission){
        .task = task, .path = file->shown, .sources = sources_gather(task, bundle, file)};
}

static Submission missing(const Task *task, const Bundle *bundle, const char *place,
                          bool is_only_task) {
    const char *reason = format(
        "there is no %s",
        !is_folder(place) ? basename(task->answer)
        : task->ladder ? format("%s/%s", place, strstr(task->answer, task->exercise->lesson->name))
                       : format("%s/%s", place, task->answer));
    FOR_EACH (file, *bundle)
        if (file->obstacle &&
            (!*file->name || is_archive(file->name) || fit_of(task, file->name, is_only_task)))
            return unmarkable(task, NULL, MISSING,
                              format("%s; %s: %s", reason, file->shown, file->obstacle));
    return unmarkable(task, NULL, MISSING, reason);
}

typedef struct Choice {
    HandedFile *chosen, *rival; // either may be null
} Choice;

// Of two that rank alike, the later upload is meant. But two names may be two files of one upload.
static bool replaces(const HandedFile *file, const HandedFile *other) {
    char *plain = format("%s", basename(other->name)), *dash = strrchr(plain, '-');
    if (dash && fnmatch("-+([0-9]).*", dash, FNM_EXTMATCH) == 0)
        plain = format("%.*s%s", (int)(dash - plain), plain, strchr(dash, '.'));
    return file->upload > other->upload && is_copy_of(basename(file->name), plain);
}

// Files that hold the same text are one answer.
static Choice choose(const Task *task, Bundle *bundle, const char *place, bool is_only_task) {
    Choice choice = {0};
    int best = 0, *ranks = scratch(bundle->count * sizeof *ranks);
    for (size_t i = 0; i < bundle->count; i++) {
        HandedFile *file = &bundle->items[i];
        const bool is_lone =
            is_only_task && equal(file->shown, place) && has_ending(place, ".cu .cuh .txt");
        ranks[i] = rank_of(task, file, is_lone ? NAMED : fit_of(task, file->name, is_only_task));
        if (ranks[i] > best || (best && ranks[i] == best && file->upload > choice.chosen->upload))
            choice.chosen = file, best = ranks[i];
    }
    for (size_t i = 0; i < bundle->count && choice.chosen && !choice.rival; i++) {
        HandedFile *file = &bundle->items[i];
        if (ranks[i] < best || file == choice.chosen || replaces(choice.chosen, file)) continue;
        const char *text = handed_text(file), *chosen_text = handed_text(choice.chosen);
        if (!text || !chosen_text || (!equal(text, chosen_text) && !is_untouched(task, text)))
            choice.rival = file;
    }
    return choice;
}

Submission submission_among(const Task *task, Bundle *bundle, const char *place,
                            bool is_only_task) {
    const Choice choice = choose(task, bundle, place, is_only_task);
    if (choice.rival)
        return unmarkable(
            task, NULL, AMBIGUOUS,
            format("%s and %s differ; remove one", choice.chosen->shown, choice.rival->shown));
    return choice.chosen ? from_file(task, bundle, choice.chosen, false)
                         : missing(task, bundle, place, is_only_task);
}

Submission submission_from(const Task *task, const char *path, bool runs_a_starter) {
    Bundle *beside = scratch(sizeof *beside);
    bundle_add_neighbours(beside, directory_of(path));
    HandedFile *file = scratch(sizeof *file);
    const char *name = format("%s/%s", directory_of(path), basename(path));
    FOR_EACH (neighbour, *beside)
        if (equal(neighbour->name, name)) file = neighbour;
    *file = (HandedFile){.shown = path, .name = name};
    return from_file(task, beside, file, runs_a_starter);
}

// The places that one learner's answers are documented to have.
static const char *usual_place(const Task *task, const char *folder) {
    const char *const places[] = {format("%s/%s", folder, task->answer),
                                  format("%s/%s/exercise.cuh", folder, task->name),
                                  format("%s/%s.cuh", folder, task->name)};
    for (size_t i = 0; i < (task->ladder ? COUNT_OF(places) : 1); i++)
        if (is_file(places[i])) return places[i];
    return NULL;
}

Submission submission_find(const Task *task, const char *place, bool is_only_task) {
    if (is_only_task && !is_folder(place) && !is_archive(place))
        return submission_from(task, place, false);
    const char *usual = usual_place(task, place);
    Bundle *bundle = scratch(sizeof *bundle);
    if (usual && (task->ladder || !options.answers)) return submission_from(task, usual, false);
    if (options.answers) bundle_add(bundle, place, place);
    // The usual place settles it against a copy in another folder, but not one beside it.
    const Choice choice = choose(task, bundle, place, is_only_task);
    if (usual && (!choice.chosen || (choice.rival && !equal(directory_of(choice.chosen->name),
                                                            directory_of(choice.rival->name)))))
        return submission_from(task, usual, false);
    return submission_among(task, bundle, place, is_only_task);
}
