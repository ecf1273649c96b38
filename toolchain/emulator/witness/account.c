#include "account.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

bool account_is_watching;

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static int grader = -1;
static uint64_t key;

void account_open(void) {
    const char *descriptor = getenv(EMU_WITNESS_VARIABLE);
    if (!descriptor || recv(atoi(descriptor), &key, sizeof key, MSG_WAITALL) != sizeof key) return;
    grader = atoi(descriptor);
    fcntl(grader, F_SETFD, FD_CLOEXEC);
    unsetenv(EMU_WITNESS_VARIABLE);
}

bool account_is_open(void) {
    return grader >= 0;
}

// An account with a hole in it must not reach its end.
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

void account_add(EmuEntryKind kind, const void *data, size_t bytes) {
    add_in_two_parts(kind, data, bytes, NULL, 0);
}

void account_add_error(const char *text) {
    account_add(EMU_ENTRY_ERROR, text, strlen(text));
}

void emu_witness_watch(void) {
    account_is_watching = account_is_open();
}

void emu_witness_exhibit(const void *label, size_t label_bytes, const void *data, size_t bytes) {
    add_in_two_parts(EMU_ENTRY_EXHIBIT, label, label_bytes, data, bytes);
}
