#include "messages.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

void messages_lock(void) {
    pthread_mutex_lock(&lock);
}

void messages_unlock(void) {
    pthread_mutex_unlock(&lock);
}

void messages_begin(void) {
    messages_lock();
    if (ftrylockfile(stdout) != 0) return; // a crashed thread may hold it for ever
    fflush(stdout);
    funlockfile(stdout);
}

void messages_write_line(const char *start, const char *format, va_list arguments) {
    fputs(start, stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

#define WRITE_LINE(start, format)                                                                  \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    messages_write_line(start, format, arguments);                                                 \
    va_end(arguments)

void tell(const char *format, ...) {
    messages_begin();
    fputs(program_invocation_short_name, stderr);
    WRITE_LINE(": ", format);
    messages_unlock();
}

void give_up(const char *format, ...) {
    messages_begin();
    WRITE_LINE("error: ", format);
    quick_exit(EXIT_FAILURE);
}

void refuse_usage(const char *format, ...) {
    messages_begin();
    WRITE_LINE("error: ", format);
    quick_exit(2);
}
