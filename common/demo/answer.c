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
        return;
    }
    console_note("%s passes at %zu awkward sizes too%s", row->kernel->name, plan_trial_count(),
                 can_sanitize() ? ", with every check on" : "");
}

static bool shows_a_cause(const Row *row, Trial trial) {
    const Rerun result = rerun(row, trial, DIAGNOSIS_SECONDS);
    if (!strstr(result.messages, ": error: ")) return false;
    console_note("this may be why. The sanitizer finds it with %s:", trial.options);
    fputs(result.messages, stderr);
    return true;
}

static void look_for_a_cause(const Row *row) {
    Trial own = {""};
    if (demo_run.size_text)
        snprintf(own.options, sizeof own.options, "--size %s", demo_run.size_text);
    bool is_shown = demo_run.size_text && shows_a_cause(row, own);
    for (size_t i = 0; i < plan_trial_count() && !is_shown; i++)
        is_shown = shows_a_cause(row, plan_trial(i));
}

void answer_examine(Row *row) {
    if (row->status == PASSED && !demo_run.size_given)
        run_trials(row);
    else if (row->status == FAILED && !row->wrote_nothing && demo_run.build != BUILD_SANITIZE &&
             can_sanitize())
        look_for_a_cause(row);
}
