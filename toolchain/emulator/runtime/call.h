// What every call of the runtime shares: one lock, the caller's line, and the last error.
#ifndef EMU_CALL_H
#define EMU_CALL_H

#include "report/finding.h"

// Held during a call, and so while a grid runs. A thread may take it again.
void runtime_lock(void);
void runtime_unlock(void);

// The first statement of each function that the program calls. One that only waits, or reads the
// last error, is an API_WAIT: the program may still mean to look at an earlier failure.
#define API_ENTER(name, settles)                                                                   \
    __attribute__((cleanup(call_end), unused)) const bool in_call =                                \
        call_begin(name, CALLER, settles)
#define API_CALL() API_ENTER(__func__, true)
#define API_WAIT() API_ENTER(__func__, false)
bool call_begin(const char *name, const void *code, bool settles);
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

// A launch returns nothing, so its failure always waits to be read.
void call_launch_failed(EmuSite site, const char *launch);

// Reports a failure that the program has dropped.
void call_settle(void);
bool call_explained_an_error(void);

// Leaves the function with the error, if there is one.
#define TRY(...)                                                                                   \
    do {                                                                                           \
        const cudaError_t tried = (__VA_ARGS__);                                                   \
        if (tried != cudaSuccess) return tried;                                                    \
    } while (0)

#endif
