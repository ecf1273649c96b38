// What every call of the runtime shares: one lock, the caller's line, and the last error.
#ifndef EMU_CALL_H
#define EMU_CALL_H

#include "events/finding.h"
#include "events/listener.h"

// Held during a call, and so while a grid runs. A thread may take it again.
void runtime_lock(void);
void runtime_unlock(void);

// API_CALL() is the first statement of each function that the program calls. It takes the lock
// until the function returns, and treats an earlier error that is still unread as ignored. A
// function that only waits starts with API_WAIT(), since the program may still read that error
// afterwards.
#define API_ENTER(name, drops_unread_error)                                                        \
    __attribute__((cleanup(call_end), unused)) const bool in_call =                                \
        call_begin(name, CALLER, drops_unread_error)
#define API_CALL() API_ENTER(__func__, true)
#define API_WAIT() API_ENTER(__func__, false)
bool call_begin(const char *name, const void *code, bool drops_unread_error);
void call_end(const bool *unused);

// Guards memory as if the call had ended, for a callback into the program.
void call_let_host_run(void);

bool call_in_progress(void);
const char *call_name(void);
Place call_place(void);

// Records the error for cudaGetLastError, and returns it. `cause` is a sentence, with the fix.
PRINTF_LIKE(2) cudaError_t call_fail(cudaError_t error, const char *cause, ...);
cudaError_t call_fail_on_null(void);
cudaError_t call_fail_on_flags(unsigned flags);
cudaError_t call_answer(int *place, int value);

// Ends a program that asks for what a GPU has and the emulator has not.
_Noreturn void call_lacks(const char *feature);

// For a library's call that a program may make only to ask whether it is supported. The reason is
// announced if the program drops the status.
void call_decline(const char *reason);

// A launch returns nothing, so its failure always waits to be read.
void call_launch_failed(EmuSite site, const char *launch);

// The calling thread's latest failure.
typedef struct CallFailure {
    cudaError_t error;
    Place place;
    const char *name; // null for a launch
    char launch[256], cause[384];
} CallFailure;

// Announces a failure whose error the program has not read.
void call_announce_ignored_error(void);

// Once a listener has explained one, the launcher does not report it again at exit.
void call_mark_error_explained(void);
bool call_explained_an_error(void);

// Leaves the function with the error, if there is one.
#define TRY(...)                                                                                   \
    do {                                                                                           \
        const cudaError_t tried = (__VA_ARGS__);                                                   \
        if (tried != cudaSuccess) return tried;                                                    \
    } while (0)

#endif
