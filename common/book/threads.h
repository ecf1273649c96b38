// Host threads, by the book's names.
#ifndef LADDER_THREADS_H
#define LADDER_THREADS_H

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef pthread_t CUTThread;
typedef void *(*CUT_THREADROUTINE)(void *);

// A routine's return type, and its last statement, with or without a semicolon after it.
#define CUT_THREADPROC void *
#define CUT_THREADEND return NULL;

static inline CUTThread start_thread(CUT_THREADROUTINE routine, void *data) {
    CUTThread thread;
    const int error = pthread_create(&thread, NULL, routine, data);
    if (error != 0) {
        fprintf(stderr, "error: cannot start a thread: %s\n", strerror(error));
        exit(EXIT_FAILURE);
    }
    return thread;
}

static inline void end_thread(CUTThread thread) {
    pthread_join(thread, NULL);
}

static inline void destroy_thread(CUTThread thread) {
    pthread_cancel(thread);
}

static inline void wait_for_threads(const CUTThread *threads, int count) {
    for (int i = 0; i < count; i++)
        end_thread(threads[i]);
}

#endif
