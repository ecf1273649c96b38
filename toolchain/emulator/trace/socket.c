#include "socket.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#include "events/accepted_lines.h"
#include "events/listener.h"

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static int grader = -1;
static uint64_t key;
static bool records_launches;

static void open_socket(void) {
    const char *descriptor = getenv(EMU_TRACE_VARIABLE);
    if (!descriptor || recv(atoi(descriptor), &key, sizeof key, MSG_WAITALL) != sizeof key) return;
    grader = atoi(descriptor);
    fcntl(grader, F_SETFD, FD_CLOEXEC);
    unsetenv(EMU_TRACE_VARIABLE);
}

bool trace_is_wanted(void) {
    if (grader < 0) open_socket();
    return grader >= 0;
}

bool trace_records_launches(void) {
    return records_launches;
}

// A trace with a hole in it must not reach its end.
static void send_all(const char *data, size_t bytes) {
    while (bytes > 0 && grader >= 0) {
        const ssize_t sent = send(grader, data, bytes, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) grader = -1;
        data += GREATER(sent, 0);
        bytes -= (size_t)GREATER(sent, 0);
    }
}

static void add_in_two_parts(EmuEntryKind kind, const void *first, size_t first_bytes,
                             const void *second, size_t second_bytes) {
    const EmuEntry entry = {key, kind, first_bytes + second_bytes};
    pthread_mutex_lock(&lock);
    send_all((const char *)&entry, sizeof entry);
    send_all(first, first_bytes);
    send_all(second, second_bytes);
    pthread_mutex_unlock(&lock);
}

void trace_add(EmuEntryKind kind, const void *data, size_t bytes) {
    add_in_two_parts(kind, data, bytes, NULL, 0);
}

static void add_finding(const char *text, bool is_error) {
    trace_add(is_error ? EMU_ENTRY_ERROR : EMU_ENTRY_NOTE, text, strlen(text));
}

static void add_unfollowed(const char *place) {
    trace_add(EMU_ENTRY_UNFOLLOWED, place, strlen(place));
}

void emu_trace_launches(void) {
    records_launches = grader >= 0;
}

void emu_trace_array(const void *label, size_t label_bytes, const void *data, size_t bytes) {
    add_in_two_parts(EMU_ENTRY_ARRAY, label, label_bytes, data, bytes);
}

static void add_counts(const EmuCountsEntry *counts) {
    trace_add(EMU_ENTRY_COUNTS, counts, sizeof *counts);
}

static void add_drawing(const char *page, size_t bytes) {
    trace_add(EMU_ENTRY_DRAWING, page, bytes);
}

// The profile's counts come before this, since listeners are called in the order of their paths.
static void add_end(void) {
    trace_add(EMU_ENTRY_END, NULL, 0);
}

LISTENER(.is_wanted = trace_is_wanted, .program_starting = accepted_lines_ignore,
         .finding_reported = add_finding, .function_unfollowed = add_unfollowed,
         .line_counted = add_counts, .drawing_made = add_drawing, .program_ended = add_end);
