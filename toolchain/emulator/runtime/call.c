#include "call.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>

#include "device/memory/protection.h"
#include "device/threads/block.h"
#include "support/modules.h"

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static bool explained_an_error;

static _Thread_local struct {
    unsigned depth;
    const char *name;
    const void *code;
    bool failed;
    const char *declined;
} call;

static _Thread_local cudaError_t last_error;
static _Thread_local bool failure_is_unread;

// On the heap, since a library that dlopen loads has little room for thread-local variables.
static CallFailure *own_failure(void) {
    static _Thread_local CallFailure *failure;
    if (!failure) failure = zeroed_for_good(sizeof *failure);
    return failure;
}

void runtime_lock(void) {
    pthread_mutex_lock(&lock);
}

void runtime_unlock(void) {
    pthread_mutex_unlock(&lock);
}

bool call_begin(const char *name, const void *code, bool drops_unread_error) {
    if (UNLIKELY(emu_block)) {
        finding_begin(FATAL, "runtime call in a kernel", at_code(code));
        finding_say("The emulator lacks %s in device code.", name);
        finding_end_fatal("Call it from the host. For memory, a kernel has malloc and free. To go "
                          "on after its children, it launches a kernel in cudaStreamTailLaunch.");
    }
    module_add(code);
    runtime_lock();
    if (call.depth++ > 0) return true;
    call = (__typeof__(call)){1, name, code, false, NULL};
    if (drops_unread_error) call_announce_ignored_error();
    return true;
}

void call_let_host_run(void) {
    if (!is_observed()) return;
    protection_close_all();
    ANNOUNCE(host_resuming);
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
    call_announce_ignored_error();
    CallFailure *failure = own_failure();
    va_list arguments;
    va_start(arguments, cause);
    vsnprintf(failure->cause, sizeof failure->cause, cause, arguments);
    va_end(arguments);
    failure->place = call_place();
    failure->name = call.name;
    call.failed = true;
    return last_error = failure->error = error;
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

cudaError_t call_answer(int *place, int value) {
    if (!place) return call_fail_on_null();
    *place = value;
    return cudaSuccess;
}

void call_lacks(const char *feature) {
    finding_begin(FATAL, "not on the emulator", call_place());
    finding_say("%s asks for %s, which the emulator lacks.", call_name(), feature);
    finding_end_fatal("It needs nvcc and a GPU.");
}

void call_decline(const char *reason) {
    call.declined = reason;
}

void emu_result_ignored(void) {
    if (emu_block) return;
    if (call.declined) ANNOUNCE(library_call_failed, call.declined);
    call.declined = NULL;
    if (call.failed && is_observed()) failure_is_unread = true;
    call.failed = false;
}

// The program has the error, but not its cause.
static void note_failed_launch(void) {
    const CallFailure *failure = own_failure();
    fflush(stdout);
    if (finding_is_first_at(failure->place))
        fprintf(stderr, "%s: note: %s did not run: %s\n", place_text(failure->place).text,
                failure->launch, failure->cause);
}

void call_launch_failed(EmuSite site, const char *launch) {
    CallFailure *failure = own_failure();
    failure->place = at_site(site);
    failure->name = NULL;
    snprintf(failure->launch, sizeof failure->launch, "%s", launch);
    failure_is_unread = is_observed();
    if (!is_observed()) note_failed_launch();
}

void call_announce_ignored_error(void) {
    if (!failure_is_unread) return;
    failure_is_unread = false;
    ANNOUNCE(error_ignored, own_failure());
}

void call_mark_error_explained(void) {
    explained_an_error = true;
}

bool call_explained_an_error(void) {
    return explained_an_error;
}

cudaError_t cudaPeekAtLastError(void) {
    if (emu_block) return emu_block->last_error;
    if (failure_is_unread && !own_failure()->name) note_failed_launch();
    failure_is_unread = call.failed = false;
    return last_error;
}

cudaError_t cudaGetLastError(void) {
    const cudaError_t error = cudaPeekAtLastError();
    *(emu_block ? &emu_block->last_error : &last_error) = cudaSuccess;
    return error;
}

static void report_bad_pointer(const void *address) {
    if (!call_in_progress()) return;
    finding_begin(FATAL, "bad host pointer in a CUDA call", call_place());
    finding_say("%s touched %p, where the host has no memory that it may use.", call_name(),
                address);
    finding_end_fatal("Check that each host buffer is allocated, and as large as the size given.");
}

static bool always(void) {
    return true;
}

LISTENER(.is_wanted = always, .host_crashed = report_bad_pointer);
