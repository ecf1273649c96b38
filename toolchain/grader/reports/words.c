#include "words.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "../marking/isolation.h"
#include "../marking/options.h"
#include "../marking/program.h"
#include "toolchain/support/files.h"
#include "toolchain/support/process.h"

const char *words_for_isolation(void) {
    static char words[1024];
    if (!isolation_lack) return "Answers ran under caps, isolated in bubblewrap with no network.";
    snprintf(words, sizeof words, "Answers ran under caps, but were not isolated: %s. %s",
             isolation_lack,
             isolation_hides
                 ? "Landlock kept them from reading the assignment's folder and each other's work."
                 : "This system has no Landlock either, so a running answer could read the hidden "
                   "trials.");
    return words;
}

const char *words_for_nvcc(void) {
    static char words[512];
    if (!nvcc_lack) return "nvcc checked that they are CUDA.";
    snprintf(words, sizeof words, "nvcc did not check that they are CUDA: %s.", nvcc_lack);
    return words;
}

static void add_path(FILE *command, const char *option, const char *path) {
    fprintf(command, " %s %s", option, shell_word(path));
}

static void write_command(FILE *command, const Student *student, const Submission *submission) {
    const Task *task = submission->task;
    const Mark *mark = &submission->mark;
    if (task->ladder && mark->lesson_shows_it && !options.class && !options.answers) {
        fprintf(command, "%s %s%s%s %s", typed_command(), task->name,
                task->exercise->is_drill ? "" : " --kernel mine",
                strstr(mark->trial_text, "--profile") ? "" : " --sanitize", mark->trial_text);
        return;
    }
    fprintf(command, "%s grade", typed_command());
    if (task->ladder)
        fprintf(command, " %s", task->name);
    else
        add_path(command, "--assignment", options.assignment);
    if (options.class && !is_folder(student->place)) {
        add_path(command, "--class", options.class);
        add_path(command, "--student", student->label);
    } else if (options.class || options.answers || options.check) {
        add_path(command, "--answers", student->place);
    }
    fprintf(command, " --seed %" PRIu64, options.seed);
    if (mark->trial) fprintf(command, " --trial %d", mark->trial);
    if (options.seconds) fprintf(command, " --timeout %ld", options.seconds);
    if (options.memory_mb) fprintf(command, " --memory %ld", options.memory_mb);
    if (options.no_isolation) fputs(" --no-isolation", command);
}

const char *words_for_command(const Student *student, const Submission *submission) {
    static char words[2 * PATH_MAX];
    FILE *command =
        submission->mark.outcome == FAILED ? fmemopen(words, sizeof words - 1, "w") : NULL;
    if (!command) return "";
    write_command(command, student, submission);
    fclose(command);
    return words;
}

const char *words_for_unused(const Student *student) {
    static char words[4096];
    size_t length = 0, left_out = 0;
    *words = '\0';
    FOR_EACH (file, student->files) {
        if (file->is_used) continue;
        if (length + strlen(file->shown) + 64 > sizeof words)
            left_out++;
        else
            length += (size_t)sprintf(words + length, "%s%s", length ? "; " : "", file->shown);
    }
    if (left_out) sprintf(words + length, "; and %zu more, which --json lists", left_out);
    return words;
}
