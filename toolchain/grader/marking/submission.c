#include "submission.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "assignment.h"
#include "files.h"
#include "options.h"
#include "screen.h"
#include "toolchain/support/normalise.h"

enum { MAX_ANSWER_BYTES = 1 << 20, MAX_DEPTH = 6, MAX_FILES = 20000 };

// How surely a file is the answer. The best fit that any file has decides.
typedef enum Fit { NO_FIT, ONLY_SOURCE, RENAMED, NAMED, IN_ITS_FOLDER } Fit;

typedef struct Search {
    const Task *task;
    bool is_only_task;
    Fit best;
    List found;
    const char *unusable; // a file that might have held the answer, and what to do about it
    size_t files_seen;
} Search;

static bool ends_in(const char *name, const char *end) {
    return strlen(name) >= strlen(end) && strcasecmp(name + strlen(name) - strlen(end), end) == 0;
}

static bool is_archive(const char *name) {
    return ends_in(name, ".zip") || ends_in(name, ".tar.gz") || ends_in(name, ".tgz") ||
           ends_in(name, ".tar") || ends_in(name, ".rar") || ends_in(name, ".7z");
}

bool submission_may_be(const char *path) {
    return is_archive(path) || ends_in(path, ".cu") || ends_in(path, ".cuh");
}

// Such as "Saxpy (1).cu" or "saxpy.cu.txt" for saxpy.cu.
static Fit fit_of_name(const char *name, const char *wanted) {
    const char *extension = strrchr(wanted, '.');
    if (strcasecmp(name, wanted) == 0) return NAMED;
    return strcasestr(name, format("%.*s", (int)(extension - wanted), wanted)) &&
                   (ends_in(name, extension) || ends_in(name, format("%s.txt", extension)))
               ? RENAMED
               : NO_FIT;
}

static bool is_named_in(const List *lessons, const char *name) {
    for (size_t i = 0; i < lessons->count; i++)
        if (strcasecmp(basename(lessons->items[i]), name) == 0) return true;
    return false;
}

static bool is_a_lessons_name(const char *name) {
    return is_named_in(&options.lessons, name) || is_named_in(&options.further, name);
}

static Normalised read_source(const char *path) {
    Text saved = {0};
    if (text_read(&saved, path, MAX_ANSWER_BYTES)) return normalise(path, saved);
    return (Normalised){.refusal =
                            errno == EFBIG ? "an answer may be up to 1 MB long" : strerror(errno)};
}

const char *submission_text(const char *path) {
    const Normalised normalised = read_source(path);
    return normalised.refusal ? NULL : normalised.text.bytes;
}

static bool is_starter(const Task *task, const char *source) {
    const char *starter =
        task->ladder ? NULL : submission_text(assignment_file(task, "starter.cu"));
    return screen_is_blank(source) || (starter && equal(starter, source));
}

static Fit fit_of(const Search *search, const char *path) {
    const Task *task = search->task;
    const char *name = basename(path), *folder = basename(directory_of(path));
    if (!task->ladder) {
        if (is_one_of(name, "trial.cu reference.cu starter.cu model.cu") ||
            list_has(&task->files, name))
            return NO_FIT;
        const Fit fit = fit_of_name(name, task->answer);
        return fit ? fit : ends_in(name, ".cu") ? ONLY_SOURCE : NO_FIT;
    }
    const Fit as_exercise = fit_of_name(name, "exercise.cuh"),
              by_lesson = fit_of_name(name, format("%s.cuh", task->name));
    if (as_exercise && strcasecmp(folder, task->name) == 0)
        return as_exercise == NAMED ? IN_ITS_FOLDER : RENAMED;
    if (by_lesson) return by_lesson;
    return as_exercise && search->is_only_task && !is_a_lessons_name(folder) ? ONLY_SOURCE : NO_FIT;
}

// A link could lead to the model answer, or to another student's.
static void look_at(Search *search, const char *path, int depth) {
    struct stat status;
    if (++search->files_seen > MAX_FILES || (depth == 0 ? stat : lstat)(path, &status) != 0) return;
    if (S_ISDIR(status.st_mode)) {
        const List names = depth < MAX_DEPTH ? files_in(path) : (List){0};
        for (size_t i = 0; i < names.count; i++)
            look_at(search, format("%s/%s", path, names.items[i]), depth + 1);
        return;
    }
    Fit fit = fit_of(search, path);
    if (is_archive(path)) search->unusable = format("unpack %s", path);
    if (fit && !S_ISREG(status.st_mode))
        search->unusable = format("%s is a link, or no plain file", path);
    if (!fit || !S_ISREG(status.st_mode)) return;
    // The starter may have kept the name, and the work have been saved beside it.
    const char *source = fit == NAMED && !search->task->ladder ? submission_text(path) : NULL;
    if (source && is_starter(search->task, source)) fit = RENAMED;
    if (fit < search->best) return;
    if (fit > search->best) search->found = (List){0};
    search->best = fit;
    LIST_ADD(&search->found, path);
}

Submission submission_from(const Task *task, const char *path) {
    Submission submission = {.task = task, .path = path};
    const Normalised normalised = read_source(path);
    if (normalised.refusal)
        submission.mark =
            mark_with_reason(FAILED, format("it cannot be read: %s", normalised.refusal));
    else if (is_starter(task, normalised.text.bytes))
        submission.mark = mark_with_reason(UNTOUCHED, format("edit %s", task->answer));
    else
        submission.source = normalised.text.bytes;
    return submission;
}

// Copies of one answer are one answer, and a starter that was left beside it is none.
static Submission choose_among(const Task *task, const List *paths) {
    Submission chosen = submission_from(task, paths->items[0]);
    for (size_t i = 1; i < paths->count; i++) {
        const Submission other = submission_from(task, paths->items[i]);
        if (other.mark.outcome == UNTOUCHED ||
            (other.source && chosen.source && equal(other.source, chosen.source)))
            continue;
        if (chosen.mark.outcome != UNTOUCHED)
            return (Submission){
                .task = task,
                .mark = mark_with_reason(
                    AMBIGUOUS, format("%s and %s differ; remove one", chosen.path, other.path))};
        chosen = other;
    }
    return chosen;
}

// The places that one learner's answers are documented to have.
static const char *usual_place(const Task *task, const char *folder) {
    const char *const places[] = {format("%s/%s", folder, task->answer),
                                  format("%s/%s/exercise.cuh", folder, task->name),
                                  format("%s/%s.cuh", folder, task->name)};
    struct stat status;
    for (size_t i = 0; i < (task->ladder ? COUNT_OF(places) : 1); i++)
        if (stat(places[i], &status) == 0 && S_ISREG(status.st_mode)) return places[i];
    return NULL;
}

Submission submission_find(const Task *task, const char *place, bool is_only_task) {
    const bool is_lone_source = is_only_task && !is_folder(place) && !is_archive(place);
    const char *usual = is_lone_source ? place : options.class ? NULL : usual_place(task, place);
    if (usual) return submission_from(task, usual);
    Search search = {.task = task, .is_only_task = is_only_task};
    if (options.class || options.answers) look_at(&search, place, 0);
    if (search.found.count) return choose_among(task, &search.found);
    const char *wanted = !is_folder(place) ? basename(task->answer)
                         : task->ladder    ? format("%s/%s/exercise.cuh", place, task->name)
                                           : format("%s/%s", place, task->answer);
    return (Submission){
        .task = task,
        .mark = mark_with_reason(MISSING,
                                 format("there is no %s%s%s", wanted, search.unusable ? "; " : "",
                                        search.unusable ? search.unusable : ""))};
}
