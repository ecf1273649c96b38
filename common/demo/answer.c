#include "answer.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "plan.h"

enum { MOST_WORDS = 64, TRIAL_SECONDS = 120, DIAGNOSIS_SECONDS = 10 };

typedef struct Rerun {
    int status; // as waitpid gives it
    char messages[4096];
} Rerun;

static bool can_sanitize(void) {
    return &ladder_choice && (ladder_choice.may_check || demo_run.build == BUILD_SANITIZE);
}

// With --json it opens no window, and with a size it starts no trials of its own.
static _Noreturn void become_rerun(const Row *row, Trial trial) {
    const char *words[MOST_WORDS] = {program_invocation_short_name,
                                     "--json",
                                     "--seed=1",
                                     "--kernel",
                                     row->kernel->name,
                                     can_sanitize() || demo_run.build != BUILD_GPU ? "--device=cpu"
                                                                                   : "--device=gpu",
                                     can_sanitize() ? "--sanitize" : "--no-sanitize"};
    size_t count = 0;
    while (words[count])
        count++;
    for (char *rest = trial.options; rest && count + 1 < MOST_WORDS;)
        words[count++] = strsep(&rest, " ");
    unsetenv("LADDER_PROFILE");
    unsetenv("LADDER_CARD");
    unsetenv("LADDER_DRAW");
    unsetenv("LADDER_OUTPUT");
    execv("/proc/self/exe", (char *const *)words);
    _exit(EXIT_FAILURE);
}

static Rerun rerun(const Row *row, Trial trial, unsigned seconds) {
    Rerun result = {0};
    FILE *messages = tmpfile();
    console_progress("trying %s", trial.options);
    const pid_t child = messages ? fork() : -1;
    if (child < 0) console_fail(EXIT_FAILURE, "cannot start a trial: %s", strerror(errno));
    if (child == 0) {
        dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
        dup2(fileno(messages), STDERR_FILENO);
        alarm(seconds);
        become_rerun(row, trial);
    }
    waitpid(child, &result.status, 0);
    console_progress_done();
    if (pread(fileno(messages), result.messages, sizeof result.messages - 1, 0) < 0)
        *result.messages = '\0';
    fclose(messages);
    return result;
}

static void offer_drawing(const Row *row, Trial trial) {
    if (can_sanitize() && !ladder_choice.draw)
        console_note("to see what it did: %s%s%s --kernel %s %s --draw",
                     getenv("LADDER_COMMAND") ?: "", getenv("LADDER_COMMAND") ? " " : "",
                     getenv("LADDER_COMMAND") ? getenv("LADDER_DRILL") ?: demo_run.demo->name
                                              : program_invocation_name,
                     row->kernel->name, trial.options);
}

static void run_trials(Row *row) {
    for (size_t i = 0; i < plan_trial_count(); i++) {
        const Trial trial = plan_trial(i);
        const Rerun result = rerun(row, trial, TRIAL_SECONDS);
        if (result.status == 0) continue;
        const bool is_late = WIFSIGNALED(result.status) && WTERMSIG(result.status) == SIGALRM;
        row->status = FAILED;
        snprintf(row->reason, sizeof row->reason, "it %s with %.200s",
                 is_late ? "does not finish" : "fails", trial.options);
        console_note("%s is right at this size, but %s:", row->kernel->name, row->reason);
        fputs(result.messages, stderr);
        offer_drawing(row, trial);
        return;
    }
    console_note("%s passes at %zu awkward sizes too%s", row->kernel->name, plan_trial_count(),
                 can_sanitize() ? ", with every check on" : "");
}

// The trials go from small to large, so the first that fails is the one to draw.
static void look_for_a_cause(const Row *row) {
    Trial smallest = {""}, trial = {""};
    if (demo_run.size_text)
        snprintf(trial.options, sizeof trial.options, "--size %s", demo_run.size_text);
    for (size_t i = !demo_run.size_text; i <= plan_trial_count(); i++) {
        if (i > 0) trial = plan_trial(i - 1);
        const Rerun result = rerun(row, trial, DIAGNOSIS_SECONDS);
        if (result.status != 0 && !*smallest.options) smallest = trial;
        if (!strstr(result.messages, ": error: ")) continue;
        console_note("this may be why. The sanitizer finds it with %s:", trial.options);
        fputs(result.messages, stderr);
        break;
    }
    if (*smallest.options) offer_drawing(row, smallest);
}

void answer_examine(Row *row) {
    if (row->status == PASSED && !demo_run.size_given)
        run_trials(row);
    else if (row->status == FAILED && !row->wrote_nothing && demo_run.build != BUILD_SANITIZE &&
             can_sanitize())
        look_for_a_cause(row);
}
