#include "crash.h"

#include <pthread.h>
#include <ucontext.h>

#include "block.h"
#include "diagnosis.h"
#include "sanitizer.h"
#include "source_line.h"

static const int watched[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
static struct sigaction previous[NSIG];

static const char *faulting_code(const ucontext_t *context) {
#if defined(__x86_64__)
    return (const char *)context->uc_mcontext.gregs[REG_RIP];
#elif defined(__aarch64__)
    return (const char *)context->uc_mcontext.pc;
#else
    (void)context;
    return NULL;
#endif
}

// A fault inside the emulator or the C library is put down to the kernel's latest known line.
static Phrase faulting_place(const ucontext_t *context) {
    Phrase place;
    if (source_line_of(faulting_code(context), place.text, sizeof place.text)) return place;
    return diagnosis_code(sanitizer_latest_code);
}

static void on_signal(int number, siginfo_t *info, void *context) {
    if (!emu_block) {
        sigaction(number, &previous[number], NULL);
        if (info->si_code <= 0) raise(number); // a real fault happens again by itself
        return;
    }
    const Phrase place = faulting_place(context);
    if (number == SIGABRT || number == SIGILL) {
        diagnosis_begin("the kernel stopped itself", place.text, threadIdx);
        diagnosis_end("An assertion failed, or it called __trap().");
    }
    if (number == SIGFPE) {
        diagnosis_begin("integer division by zero", place.text, threadIdx);
        diagnosis_end("A GPU would carry on with a meaningless result.");
    }
    if (fiber_overflowed_at(emu_block->running, info->si_addr)) {
        diagnosis_begin("stack overflow", place.text, threadIdx);
        diagnosis_end("A thread has at most 512 KiB for its local arrays and calls. Look for "
                      "recursion that does not end, or move a large array to global memory.");
    }
    diagnosis_begin("illegal address", place.text, threadIdx);
    diagnosis_say("The thread touched %p, where there is no memory.", info->si_addr);
    diagnosis_end("Run it with --sanitize (or LADDER_SANITIZE=1) to find the first bad access.");
}

static void install_handlers(void) {
    const struct sigaction action = {.sa_sigaction = on_signal,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK};
    for (size_t i = 0; i < sizeof watched / sizeof *watched; i++)
        sigaction(watched[i], &action, &previous[watched[i]]);
}

void crash_watch(CrashStack *stack) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install_handlers);
    const stack_t ours = {.ss_sp = stack->bytes, .ss_size = sizeof stack->bytes};
    sigaltstack(&ours, &stack->previous);
}

void crash_unwatch(const CrashStack *stack) {
    sigaltstack(&stack->previous, NULL);
}
