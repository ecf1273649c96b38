#include "confine.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/console.h"
#include "isolation.h"
#include "toolchain/support/files.h"
#include "toolchain/support/installation.h"
#include "toolchain/support/process.h"
#include "usage.h"

enum { MB = 1 << 20, OUTPUT_MB = 32, ACCOUNT_MB = 256, MOST_PROCESSES = 64, MOST_FILES = 1000 };
enum { MESSAGE_BYTES = 8 << 10, OPEN_FILES = 128, EXIT_NOT_STARTED = 127 };
enum { MOST_CAPS_WHEN_IDLE = 30 };
enum { OUT, ERR, TRACE, CHANNELS, TRACE_DESCRIPTOR = 3 };

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};

typedef struct Watch {
    struct pollfd channels[CHANNELS];
    size_t printed, sent;
    Text messages;
    double idle_seconds; // as last counted
} Watch;

static char *trace; // its pages are claimed only as they fill

Caps caps_for_compiling(void) {
    return (Caps){120, 3072, 512};
}

void hold_signals(void) {
    sigset_t held;
    sigemptyset(&held);
    sigaddset(&held, SIGCHLD);
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
        struct sigaction action;
        sigaction(stop_signals[i], NULL, &action);
        const bool is_under_nohup = stop_signals[i] == SIGHUP && action.sa_handler == SIG_IGN;
        if (!is_under_nohup) sigaddset(&held, stop_signals[i]);
    }
    sigprocmask(SIG_BLOCK, &held, NULL);
}

int stop_is_asked(void) {
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++)
        if (sigismember(&pending, stop_signals[i])) return stop_signals[i];
    return 0;
}

// Only what the compilers need is passed on. The rest may hold the instructor's secrets.
static const char PASSED_ON[] = "PATH CXX CUDACXX NVCC_CCBIN CPATH CPLUS_INCLUDE_PATH LIBRARY_PATH "
                                "LD_LIBRARY_PATH ASAN_OPTIONS";

static List environment_for(const Confinement *confinement) {
    List environment = LIST("LC_ALL=C", "OMP_NUM_THREADS=1", "LADDER_THREADS=1",
                            format("TMPDIR=%s", confinement->folder));
    FOR_EACH_STRING (name, split(PASSED_ON, " "))
        if (getenv(name)) LIST_ADD(&environment, format("%s=%s", name, getenv(name)));
    if (confinement->is_traced)
        LIST_ADD(&environment, format("%s=%d", EMU_TRACE_VARIABLE, TRACE_DESCRIPTOR));
    list_add_list(&environment, &confinement->settings);
    return environment;
}

static void limit(int resource, rlim_t most) {
    setrlimit(resource, &(struct rlimit){most, most});
}

static _Noreturn void become(const Confinement *confinement, const int ends[CHANNELS]) {
    const List command = isolation_wrap(&confinement->command, confinement->folder,
                                        confinement->readable),
               environment = environment_for(confinement);
    setsid(); // so that it has no terminal
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(ends[OUT], STDOUT_FILENO);
    dup2(ends[ERR], STDERR_FILENO);
    dup2(ends[TRACE], TRACE_DESCRIPTOR);
    const bool is_confined = isolation_hide_secrets(confinement->folder, confinement->readable);
    for (int inherited = TRACE_DESCRIPTOR + confinement->is_traced; inherited < FD_SETSIZE;
         inherited++)
        close(inherited);

    limit(RLIMIT_CORE, 0);
    limit(RLIMIT_NOFILE, OPEN_FILES);
    limit(RLIMIT_FSIZE, (rlim_t)confinement->caps.files_mb * MB);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGXFSZ, SIG_DFL);
    if (is_confined && chdir(confinement->folder) == 0)
        execve(command.items[0], (char *const *)command.items, (char *const *)environment.items);
    fprintf(stderr, "cannot run %s: %s\n", command.items[0], strerror(errno));
    _exit(EXIT_NOT_STARTED);
}

static pid_t start(const Confinement *confinement, Watch *watch, uint64_t *key) {
    int pairs[CHANNELS][2], theirs[CHANNELS];
    if (!trace) trace = malloc((size_t)ACCOUNT_MB * MB);
    if (!trace || pipe2(pairs[OUT], O_CLOEXEC) != 0 || pipe2(pairs[ERR], O_CLOEXEC) != 0 ||
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pairs[TRACE]) != 0 ||
        getrandom(key, sizeof *key, 0) != sizeof *key ||
        write(pairs[TRACE][0], key, sizeof *key) != sizeof *key)
        fail(EXIT_USAGE, "cannot start a program: %s", strerror(errno));
    for (int i = 0; i < CHANNELS; i++) {
        watch->channels[i] = (struct pollfd){pairs[i][0], POLLIN, 0};
        theirs[i] = pairs[i][1];
    }
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    const pid_t child = fork();
    if (child < 0) fail(EXIT_USAGE, "cannot start a program: %s", strerror(errno));
    if (child == 0) become(confinement, theirs);
    for (int i = 0; i < CHANNELS; i++)
        close(theirs[i]);
    return child;
}

static void read_channel(Watch *watch, int channel) {
    char printed[1 << 16];
    struct pollfd *from = &watch->channels[channel];
    const ssize_t got = channel == TRACE ? read(from->fd, trace + watch->sent,
                                                (size_t)ACCOUNT_MB * MB - watch->sent)
                                         : read(from->fd, printed, sizeof printed);
    if (got <= 0) {
        close(from->fd);
        from->fd = -1;
        return;
    }
    *(channel == TRACE ? &watch->sent : &watch->printed) += (size_t)got;
    const size_t room = channel == ERR ? MESSAGE_BYTES - watch->messages.length : 0;
    text_add(&watch->messages, printed, (size_t)got < room ? (size_t)got : room);
}

// Returns whether any channel had news.
static bool listen_to(Watch *watch, int milliseconds) {
    if (poll(watch->channels, CHANNELS, milliseconds) <= 0) return false;
    for (int i = 0; i < CHANNELS; i++)
        if (watch->channels[i].revents) read_channel(watch, i);
    return true;
}

static const char *breach_of_output(const Watch *watch) {
    if (watch->printed > (size_t)OUTPUT_MB * MB)
        return format("it printed more than %d MB", OUTPUT_MB);
    if (watch->sent == (size_t)ACCOUNT_MB * MB)
        return format(
            "its copies and launches wrote more than %d MB in all, which is too much to check",
            ACCOUNT_MB);
    return NULL;
}

static const char *breach_of_resources(const Confinement *confinement, int status) {
    const Caps caps = confinement->caps;
    const Usage running = usage_of_descendants(), files = usage_of_folder(confinement->folder);
    if (running.count > MOST_PROCESSES)
        return format("it started more than %d processes", MOST_PROCESSES);
    if (running.bytes > (size_t)caps.memory_mb * MB)
        return format("it used more than %ld MB of memory", caps.memory_mb);
    if (files.bytes >= (size_t)caps.files_mb * MB || status == 128 + SIGXFSZ)
        return format("it wrote more than %ld MB of files", caps.files_mb);
    return files.count > MOST_FILES ? format("it made more than %d files", MOST_FILES) : NULL;
}

// Threads with nothing to do cost a GPU next to nothing, so an answer is not charged for them.
static double idle_seconds(const Watch *watch, uint64_t key) {
    const Trace so_far = trace_read((Bytes){trace, watch->sent}, key);
    double seconds = 0;
    FOR_EACH (entry, so_far)
        seconds += entry->kind == EMU_ENTRY_IDLE ? *(const double *)entry->bytes.data : 0;
    return seconds;
}

static const char *breach_of_time(Watch *watch, uint64_t key, long cap, double seconds) {
    if (seconds > (double)cap + watch->idle_seconds) watch->idle_seconds = idle_seconds(watch, key);
    if (seconds > (double)cap * MOST_CAPS_WHEN_IDLE)
        return "nearly all of its threads have nothing to do, and they are too many to check. Work "
               "out the grid's size from the data's";
    return seconds <= (double)cap + watch->idle_seconds
               ? NULL
               : format("it did not finish in %ld seconds", cap);
}

Ending confine_run(Confinement confinement) {
    Watch watch = {.messages = text_from("")};
    Ending ending = {.status = 128 + SIGKILL};

    const pid_t child = start(&confinement, &watch, &ending.key);
    const double started = console_seconds();
    // A look reads every process of the machine. A compiler grows more slowly than a program can.
    const double seconds_between_looks = confinement.is_traced ? 0.05 : 0.25;
    bool ended = false;
    for (double next_look = started + seconds_between_looks;
         !ended && !ending.breach && !stop_is_asked();) {
        int status;
        // Its channels close as it ends, which ends this wait.
        listen_to(&watch, watch.channels[ERR].fd >= 0 ? 25 : 2);
        ended = waitpid(child, &status, WNOHANG) == child;
        if (ended)
            ending.status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
        ending.breach = breach_of_output(&watch);
        if (ending.breach || (!ended && console_seconds() < next_look)) continue;
        ending.breach = breach_of_resources(&confinement, ending.status);
        next_look = console_seconds() + seconds_between_looks;
        if (!ended && !ending.breach)
            ending.breach = breach_of_time(&watch, ending.key, confinement.caps.seconds,
                                           console_seconds() - started);
    }
    if (!ended) kill(-child, SIGKILL);
    kill_descendants();
    if (stop_is_asked()) exit(128 + stop_is_asked());
    while (listen_to(&watch, 0)) {
    }
    for (int i = 0; i < CHANNELS; i++)
        if (watch.channels[i].fd >= 0) close(watch.channels[i].fd);
    ending.messages = watch.messages.bytes;
    ending.sent = (Bytes){trace, watch.sent};
    return ending;
}

void confine_prepare(void) {
    isolation_prepare();
    if (isolation_lack) return;
    Confinement probe = {.folder = make_folder(workspace_file("isolation")),
                         .caps = caps_for_compiling()};
    LIST_ADD(&probe.command, format("%s/bin/ladder-cc", own_prefix()), "--version");
    const Ending ending = confine_run(probe);
    if (ending.status != 0)
        isolation_lack =
            format("bubblewrap does not work here (%.*s)%s", (int)strcspn(ending.messages, "\n"),
                   ending.messages, isolation_remedy());
}
