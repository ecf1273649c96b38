#include "words.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "../marking/isolation.h"
#include "../marking/options.h"
#include "../marking/program.h"

const char *words_for_isolation(void) {
    static char words[512];
    if (!isolation_lack) return "Answers ran under caps, isolated in bubblewrap with no network.";
    snprintf(words, sizeof words, "Answers ran under caps, but were not isolated: %s.",
             isolation_lack);
    return words;
}

const char *words_for_nvcc(void) {
    static char words[512];
    if (!nvcc_lack) return "nvcc checked that they are CUDA.";
    snprintf(words, sizeof words, "nvcc did not check that they are CUDA: %s.", nvcc_lack);
    return words;
}

// Quoted for a shell. $'...' spells the bytes that a report would not show as they are.
static void add_path(FILE *command, const char *option, const char *path) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=./:,@";
    bool is_ascii = true;
    for (const char *at = path; *at; at++)
        is_ascii &= *at >= ' ' && *at <= '~' && *at != '\'';
    const char *quote = path[strspn(path, plain)] ? "'" : "";
    fprintf(command, " %s %s%s", option, is_ascii ? "" : "$", quote);
    for (const unsigned char *at = (const unsigned char *)path; *at; at++)
        fprintf(command,
                is_ascii || (*at >= ' ' && *at <= '~' && !strchr("'\\", *at)) ? "%c" : "\\x%02x",
                *at);
    fputs(quote, command);
}

static void write_command(FILE *command, const Student *student, const Submission *submission) {
    const Task *task = submission->task;
    const Mark *mark = &submission->mark;
    if (task->ladder && mark->lesson_shows_it && !options.class && !options.answers) {
        fprintf(command, "./run %s --kernel mine --sanitize %s", task->name, mark->trial_text);
        return;
    }
    fputs("./run grade", command);
    if (task->ladder)
        fprintf(command, " %s", task->name);
    else
        add_path(command, "--assignment", options.assignment);
    if (options.class || options.answers || options.check)
        add_path(command, "--answers", student->place);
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

const char *words_for_goal(const Submission *submission, size_t goal) {
    return submission->mark.outcome == PASSED ? submission->mark.goals[goal].feedback
                                              : "Only a right answer earns this.\n";
}
