// Runs a stranger's code, or a compiler on it, under caps. Nothing that it starts outlives it.
#ifndef GRADER_CONFINE_H
#define GRADER_CONFINE_H

#include "trace.h"

typedef struct Caps {
    long seconds, memory_mb, files_mb;
} Caps;

typedef struct Confinement {
    List command;
    const char *folder;   // where it starts, and may write
    const char *readable; // one more folder that it may see, or null
    List settings;        // NAME=VALUE, for its environment
    Caps caps;
    bool is_traced;
} Confinement;

typedef struct Ending {
    const char *breach;   // the cap that it went over, in words, or null
    int status;           // as a shell gives it
    const char *messages; // the start of its standard error
    Bytes sent;           // by the emulator, until the next run
    uint64_t key;
} Ending;

// Sets isolation up, and tries it. If it does not work here, isolation_lack says why.
void confine_prepare(void);

Caps caps_for_compiling(void);

// Exits if one of the signals of stop_is_asked comes.
Ending confine_run(Confinement confinement);

// Blocks SIGINT, SIGTERM, SIGHUP and SIGCHLD, so that they can be waited for.
void hold_signals(void);

// One of the first three, if it has come, or else 0.
int stop_is_asked(void);

#endif
