#include "workers.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "confine.h"

static size_t core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}

static pid_t start(const Work *work, size_t job) {
    fflush(NULL);
    const pid_t worker = fork();
    if (worker < 0) fail(EXIT_USAGE, "cannot start a process: %s", strerror(errno));
    if (worker > 0) return worker;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    work->run(job, work->context);
    _exit(EXIT_SUCCESS);
}

static void wait_a_moment(void) {
    sigset_t child_ended;
    sigemptyset(&child_ended);
    sigaddset(&child_ended, SIGCHLD);
    sigtimedwait(&child_ended, NULL, &(struct timespec){0, 100000000});
}

bool workers_run(Work work) {
    pid_t *workers = scratch(work.count * sizeof *workers);
    size_t started = 0, running = 0, succeeded = 0;
    while (running > 0 || (started < work.count && !stop_is_asked())) {
        for (; running < core_count() && started < work.count && !stop_is_asked();
             started++, running++)
            workers[started] = start(&work, started);
        wait_a_moment();
        for (size_t job = 0; job < started; job++) {
            int status;
            if (workers[job] && stop_is_asked()) kill(workers[job], SIGTERM);
            if (!workers[job] || waitpid(workers[job], &status, WNOHANG) == 0) continue;
            workers[job] = 0;
            running--;
            succeeded += status == 0;
            if (work.finished) work.finished(job, work.context);
        }
    }
    return succeeded == work.count;
}
