#include "progress.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "events/finding.h"
#include "pool.h"

enum { QUIET_SECONDS = 3, SECONDS_TO_SUSPECT = 10, TICK_MICROSECONDS = 500000 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    const Grid *grid; // null between launches
    double started, next_line;
    double measured_at, last_change; // when a block last ended
    uint64_t done_when_measured, done;
    int width_on_screen;
    bool suspected;
} running;

static const void *_Atomic longest_loop;

void progress_note_loop(const void *code) {
    longest_loop = code;
}

static Phrase duration_text(double seconds) {
    if (seconds < 120) return phrase("%.0f s", GREATER(seconds, 1));
    return seconds < 7200 ? phrase("%.0f min", seconds / 60) : phrase("%.0f hours", seconds / 3600);
}

static void erase_line(void) {
    if (running.width_on_screen) fprintf(stderr, "%*s\r", running.width_on_screen, "");
    running.width_on_screen = 0;
}

// The first blocks may be checked ones, which are slower. So the rate leaves the start out.
static Phrase status(double now) {
    const uint64_t total = running.grid->block_count,
                   lately = running.done - running.done_when_measured;
    const Phrase head =
        phrase("emulating %.40s: %llu of %llu blocks after %s", running.grid->kernel->name,
               (unsigned long long)running.done, (unsigned long long)total,
               duration_text(now - running.started).text);
    const void *loop = longest_loop;
    if (loop && now - running.last_change >= QUIET_SECONDS - 1)
        return phrase("%s; a block was last seen in the loop at %s", head.text,
                      place_text(at_code(loop)).text);
    if (running.done == 0) return head;
    const double each = lately ? (now - running.measured_at) / (double)lately
                               : (now - running.started) / (double)running.done;
    return phrase("%s, about %s left", head.text,
                  duration_text(each * (double)(total - running.done)).text);
}

// At a terminal one line is redrawn. In a log, each line waits twice as long as the last.
static void show(double now) {
    const PoolProgress progress = pool_progress();
    if (progress.blocks_done != running.done) running.last_change = now;
    running.done = progress.blocks_done;
    if (now - running.started < QUIET_SECONDS - 1) {
        running.measured_at = now;
        running.done_when_measured = running.done;
    }
    if (now < running.next_line) return;
    erase_line();
    if (progress.waiting_at && now - running.last_change > SECONDS_TO_SUSPECT &&
        !running.suspected) {
        running.suspected = true;
        if (finding_begin(NOTE, "the kernel may be stuck", at_code(progress.waiting_at))) {
            finding_say("Every running block of %s spins here, and none has ended for %d seconds.",
                        running.grid->kernel->name, SECONDS_TO_SUSPECT);
            finding_end("Check the loop's condition, and that some thread makes it false.");
        }
    }
    if (isatty(STDERR_FILENO)) {
        running.width_on_screen = fprintf(stderr, "%s\r", status(now).text) - 1;
    } else {
        tell("%s", status(now).text);
        running.next_line = now + (now - running.started);
    }
}

static void *watch(void *unused) {
    for (;;) {
        usleep(TICK_MICROSECONDS);
        pthread_mutex_lock(&lock);
        if (running.grid) show(seconds_now());
        pthread_mutex_unlock(&lock);
    }
    return unused;
}

// The program's signals must not be delivered to this thread.
static void start_watching(void) {
    sigset_t all, before;
    pthread_t thread;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    if (pthread_create(&thread, NULL, watch, NULL) == 0) pthread_detach(thread);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void progress_begin(const Grid *grid) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_watching);
    const double now = seconds_now();
    pthread_mutex_lock(&lock);
    longest_loop = NULL;
    running = (__typeof__(running)){
        .grid = grid, .started = now, .next_line = now + QUIET_SECONDS, .last_change = now};
    pthread_mutex_unlock(&lock);
}

void progress_end(void) {
    pthread_mutex_lock(&lock);
    erase_line();
    running.grid = NULL;
    pthread_mutex_unlock(&lock);
}
