#include "progress.h"

#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "events/finding.h"
#include "pool.h"

enum { QUIET_SECONDS = 3, SECONDS_TO_SUSPECT = 10, TICK_MICROSECONDS = 500000 };
enum { SECONDS_TO_MEASURE = 1, TOO_LONG_SECONDS = 60, BEARABLE_SECONDS = 10 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    const Grid *grid; // null between launches
    double started, next_line;
    double steady_since, last_change; // when a block last ended, or came to a new wait
    uint64_t done_before_steady, done, new_waits;
    int width_on_screen;
    bool suspected, warned;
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

// Returns 0 if it is too early to say.
static double seconds_for_each_block(double now) {
    if (running.done <= running.done_before_steady ||
        now - running.steady_since < SECONDS_TO_MEASURE)
        return 0;
    return (now - running.steady_since) / (double)(running.done - running.done_before_steady);
}

// Cuts the sides that are over 1 alike, until the grid has about so many blocks.
static Phrase smaller_grid_text(dim3 grid, double blocks) {
    unsigned sides[] = {grid.x, grid.y, grid.z};
    while ((double)sides[0] * sides[1] * sides[2] > GREATER(blocks, 1))
        for (size_t i = 0; i < COUNT_OF(sides); i++)
            sides[i] -= sides[i] > 1 ? 1 + sides[i] / 64 : 0;
    return grid.y == 1 && grid.z == 1 ? phrase("%u", sides[0])
                                      : index_text(make_uint3(sides[0], sides[1], sides[2]));
}

static void warn(Phrase forecast) {
    running.warned = true;
    erase_line();
    tell("at this rate %s, launched at %s, will take %s", running.grid->kernel->name,
         place_text(at_site(running.grid->launch.site)).text, forecast.text);
}

// Until a block ends, all that is known is that each takes longer than the time so far.
static void warn_if_too_long(double now) {
    const double blocks = (double)running.grid->block_count, each = seconds_for_each_block(now),
                 waited = now - running.steady_since, least = waited * blocks / pool_worker_count();
    if (each * blocks > TOO_LONG_SECONDS)
        warn(phrase("about %s. A grid of %s blocks, 1/%.0f of this one, would take %d s or less.",
                    duration_text(each * blocks).text,
                    smaller_grid_text(running.grid->launch.grid, BEARABLE_SECONDS / each).text,
                    each * blocks / BEARABLE_SECONDS, BEARABLE_SECONDS));
    else if (each == 0 && waited > QUIET_SECONDS && least > TOO_LONG_SECONDS)
        warn(phrase("over %s. No block has ended yet, so give each thread less work.",
                    duration_text(least).text));
}

static Phrase status(double now) {
    const uint64_t total = running.grid->block_count;
    const Phrase head =
        phrase("emulating %.40s: %llu of %llu blocks after %s", running.grid->kernel->name,
               (unsigned long long)running.done, (unsigned long long)total,
               duration_text(now - running.started).text);
    const void *loop = longest_loop;
    if (loop && now - running.last_change >= QUIET_SECONDS - 1)
        return phrase("%s; a block was last seen in the loop at %s", head.text,
                      place_text(at_code(loop)).text);
    const double each = seconds_for_each_block(now);
    if (each == 0) return head;
    return phrase("%s, about %s left", head.text,
                  duration_text(each * (double)(total - running.done)).text);
}

// At a terminal one line is redrawn. In a log, each line waits twice as long as the last.
static void show(double now) {
    const PoolProgress progress = pool_progress();
    if (progress.blocks_done != running.done || progress.new_waits != running.new_waits)
        running.last_change = now;
    running.done = progress.blocks_done;
    running.new_waits = progress.new_waits;
    // The blocks of a cooperative launch all end together, so their number says nothing.
    if (!running.warned && !running.grid->is_cooperative) warn_if_too_long(now);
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
    running = (__typeof__(running)){.grid = grid,
                                    .started = now,
                                    .steady_since = now,
                                    .next_line = now + QUIET_SECONDS,
                                    .last_change = now};
    pthread_mutex_unlock(&lock);
}

void progress_set_steady(bool is_steady, uint64_t blocks_done) {
    pthread_mutex_lock(&lock);
    running.steady_since = is_steady ? seconds_now() : INFINITY;
    running.done_before_steady = blocks_done;
    pthread_mutex_unlock(&lock);
}

void progress_end(void) {
    pthread_mutex_lock(&lock);
    erase_line();
    running.grid = NULL;
    pthread_mutex_unlock(&lock);
}
