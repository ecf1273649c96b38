#include "call.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>

#include "check/host_access.h"
#include "memory/protection.h"
#include "threads/block.h"

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static bool explained_an_error;

static _Thread_local struct {
    unsigned depth;
    const char *name;
    const void *code;
    bool failed;
} call;

static _Thread_local cudaError_t last_error;
static _Thread_local struct {
    cudaError_t error;
    Place place;
    const char *name; // null for a launch
    char launch[256], cause[384];
    bool is_unread;
} failure;

void runtime_lock(void) {
    pthread_mutex_lock(&lock);
}

void runtime_unlock(void) {
    pthread_mutex_unlock(&lock);
}

bool call_begin(const char *name, const void *code, bool settles) {
    if (UNLIKELY(emu_block)) {
        finding_begin(FATAL, "runtime call in a kernel", at_code(code));
        finding_say("The emulator lacks %s in device code.", name);
        finding_end_fatal("Call it from the host. For memory, a kernel has malloc and free.");
    }
    runtime_lock();
    if (call.depth++ > 0) return true;
    call = (__typeof__(call)){1, name, code, false};
    if (settles) call_settle();
    return true;
}

void call_let_host_run(void) {
    if (!is_checking()) return;
    protection_close_all();
    host_access_guard();
}

void call_end(const bool *unused) {
    (void)unused;
    if (--call.depth == 0) call_let_host_run();
    runtime_unlock();
}

bool call_in_progress(void) {
    return call.depth > 0;
}

const char *call_name(void) {
    return call.name;
}

Place call_place(void) {
    return at_code(call.code);
}

cudaError_t call_fail(cudaError_t error, const char *cause, ...) {
    call_settle();
    va_list arguments;
    va_start(arguments, cause);
    vsnprintf(failure.cause, sizeof failure.cause, cause, arguments);
    va_end(arguments);
    failure.place = call_place();
    failure.name = call.name;
    call.failed = true;
    return last_error = failure.error = error;
}

cudaError_t call_fail_on_null(void) {
    return call_fail(cudaErrorInvalidValue,
                     "It was given a null pointer. For a result, pass the address of a variable.");
}

cudaError_t call_fail_on_flags(unsigned flags) {
    return call_fail(cudaErrorInvalidValue,
                     "It does not accept the flags 0x%x. Pass 0, or flags that go together.",
                     flags);
}

void emu_result_ignored(void) {
    if (call.failed && is_checking()) failure.is_unread = true;
    call.failed = false;
}

// The program has the error, but not its cause.
static void note_failed_launch(void) {
    fflush(stdout);
    if (finding_is_first_at(failure.place))
        fprintf(stderr, "%s: note: %s did not run: %s\n", place_text(failure.place).text,
                failure.launch, failure.cause);
}

void call_launch_failed(EmuSite site, const char *launch) {
    failure.place = at_site(site);
    failure.name = NULL;
    snprintf(failure.launch, sizeof failure.launch, "%s", launch);
    failure.is_unread = is_checking();
    if (!is_checking()) note_failed_launch();
}

void call_settle(void) {
    if (!failure.is_unread) return;
    failure.is_unread = false;
    explained_an_error = true;
    if (!finding_begin(WARNING, failure.name ? "a CUDA call failed" : "a launch failed",
                       failure.place))
        return;
    finding_say("%s %s, and the program never read the error: %s (%s).",
                failure.name ? failure.name : failure.launch,
                failure.name ? "did nothing" : "did not run", cudaGetErrorString(failure.error),
                cudaGetErrorName(failure.error));
    finding_say("%s%s", failure.name ? "" : "The cause: ", failure.cause);
    finding_end(failure.name ? "Check every call's result, as HANDLE_ERROR does."
                             : "Check cudaGetLastError() after every launch.");
}

bool call_explained_an_error(void) {
    return explained_an_error;
}

cudaError_t cudaPeekAtLastError(void) {
    if (failure.is_unread && !failure.name) note_failed_launch();
    failure.is_unread = call.failed = false;
    return last_error;
}

cudaError_t cudaGetLastError(void) {
    const cudaError_t error = cudaPeekAtLastError();
    last_error = cudaSuccess;
    return error;
}
