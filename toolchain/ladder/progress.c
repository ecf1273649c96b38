#include "progress.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/console.h"
#include "toolchain/support/files.h"
#include "toolchain/support/hash.h"
#include "toolchain/support/installation.h"
#include "tools.h"

const Exercise *exercise_asked_for(const char *word) {
    const Exercise *exercise = exercise_named(word);
    if (!exercise)
        fail(EXIT_USAGE, "'%s' is not an exercise. This names them: %s learn --list", word,
             typed_command());
    return exercise;
}

const char *path_in_course(const char *file) {
    const char *path = format("%s/%s", learners_course(), file),
               *here = format("%s/", full_path(".") ?: "?");
    return starts_with(path, here) ? path + strlen(here) : path;
}

// Each copy of the course has its own.
static const char *note_path(const char *kind, const char *name) {
    const uint32_t course = (uint32_t)hash_string(1, learners_course());
    return format("%s/%s", cache_folder(format("learn-%08" PRIx32 "/%s", course, kind)), name);
}

// A drill may include a header of the learner's own, which lies beside it.
static const char *key_of(const Exercise *exercise) {
    const char *path = path_in_course(exercise->file), *folder = directory_of(path);
    uint64_t hash = hash_string(hash_tools(lesson_hash(exercise->lesson)), contents_of(path));
    FOR_EACH_STRING (name, exercise->is_drill ? files_in(folder) : (List){0})
        if (strstr(contents_of(path), format("\"%s\"", name)))
            hash = hash_string(hash, contents_of(format("%s/%s", folder, name)));
    return format("%016" PRIx64, hash_string(hash, find_nvcc(NULL) ?: ""));
}

Check check_start(const Exercise *exercise) {
    Check check = {.exercise = exercise,
                   .key = key_of(exercise),
                   .output = memfd_create("verdict", MFD_CLOEXEC)};
    fflush(NULL);
    check.grader = check.output < 0 ? -1 : fork();
    if (check.grader < 0) fail(EXIT_USAGE, "cannot start the grader: %s", strerror(errno));
    if (check.grader > 0) return check;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    signal(SIGTERM, SIG_DFL);
    dup2(check.output, STDOUT_FILENO);
    dup2(check.output, STDERR_FILENO);
    const List words = LIST("--brief", exercise->name);
    start_grader(&words);
}

bool check_has_ended(Check *check, bool waits) {
    int status;
    if (!check->grader) return true;
    if (waitpid(check->grader, &status, waits ? 0 : WNOHANG) != check->grader) return false;
    check->grader = 0;
    check->status = WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_USAGE;
    check->verdict = contents_of(format("/proc/self/fd/%d", check->output));
    close(check->output);
    // If the file has been saved meanwhile, nobody knows which text was marked.
    if (check->status <= EXIT_FAILURE && equal(check->key, key_of(check->exercise)))
        write_file(note_path("marks", check->exercise->name),
                   format("%s %d", check->key, check->status));
    return true;
}

void check_stop(Check *check) {
    if (check->grader) kill(check->grader, SIGTERM);
    while (!check_has_ended(check, true) && errno == EINTR) {
    }
}

Check check_now(const Exercise *exercise) {
    static Check latest;
    if (latest.exercise == exercise && equal(latest.key, key_of(exercise))) return latest;
    console_progress("checking %s", exercise->name);
    latest = check_start(exercise);
    if (!check_has_ended(&latest, true)) exit(128 + SIGINT);
    console_progress_done();
    if (latest.status > EXIT_FAILURE) {
        fputs(latest.verdict, stderr);
        exit(latest.status);
    }
    return latest;
}

bool is_done(const Exercise *exercise) {
    const char *path = path_in_course(exercise->file);
    if (!is_file(path) || equal(fingerprint_of(contents_of(path)), exercise->starter ?: ""))
        return false;
    const char *mark = contents_of(note_path("marks", exercise->name));
    return starts_with(mark, key_of(exercise)) ? ends_with(mark, " 0")
                                               : check_now(exercise).status == 0;
}

size_t count_exercises(void) {
    size_t count = 0;
    while (all_exercises()[count].name)
        count++;
    return count;
}

size_t count_done(void) {
    size_t count = 0;
    for (const Exercise *exercise = all_exercises(); exercise->name; exercise++)
        count += is_done(exercise);
    return count;
}

const Exercise *first_to_do(const Exercise *start) {
    const size_t count = count_exercises(), first = (size_t)(start - all_exercises());
    for (size_t i = first; i < first + count; i++)
        if (!is_done(&all_exercises()[i % count])) return &all_exercises()[i % count];
    return NULL;
}

// The note has the process's number first, and so counts only while that lives.
const Exercise *current_exercise(void) {
    char *name;
    const pid_t shower = (pid_t)strtol(contents_of(note_path("shown", "exercise")), &name, 10);
    const Exercise *shown =
        shower > 0 && kill(shower, 0) == 0 && *name ? exercise_named(name + 1) : NULL;
    return shown ?: first_to_do(all_exercises());
}

void announce_current(const Exercise *exercise) {
    write_file(note_path("shown", "exercise"),
               exercise ? format("%d %s", getpid(), exercise->name) : "");
}

size_t hints_shown(const Exercise *exercise) {
    const size_t count = strtoul(contents_of(note_path("hints", exercise->name)), NULL, 10);
    return count < exercise->hints.count ? count : exercise->hints.count;
}

void show_one_more_hint(const Exercise *exercise) {
    write_file(note_path("hints", exercise->name), format("%zu", hints_shown(exercise) + 1));
}
