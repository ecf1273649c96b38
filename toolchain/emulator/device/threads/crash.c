#include "crash.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>

#include "device/memory/protection.h"
#include "events/source_line.h"
#include "scheduler.h"

enum { HANDLER_STACK_BYTES = 256 << 10 };

static const int watched[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
static struct sigaction previous[NSIG];
static pthread_key_t handler_stack;

void crash_report_division(Place place) {
    finding_begin(FATAL, "integer division by zero", place);
    finding_end_fatal("A GPU would carry on with a meaningless result. Test the divisor first.");
}

static _Noreturn void report_in_kernel(int number, const void *address) {
    const Place place = at_code(source_line_nearest_call());
    if (number == SIGABRT || number == SIGILL || number == SIGTRAP) {
        finding_begin(FATAL, "the kernel stopped itself", place);
        finding_end_fatal("An assertion failed, or it called __trap().");
    }
    if (number == SIGFPE) crash_report_division(place);
    if (fiber_overflowed_at(block_running_fiber(), address)) {
        finding_begin(FATAL, "stack overflow", place);
        finding_end_fatal("A thread has at most 512 KiB for its local arrays and calls. Look for "
                          "recursion that does not end, or move a large array to global memory.");
    }
    finding_begin(FATAL, "illegal address", place);
    finding_say("The thread touched %p, where there is no memory.", address);
    finding_end_fatal(
        emu_settings.runs_only_sample
            ? "If its indices come from an earlier kernel, those are not valid, since only a "
              "sample ran. Profile a smaller size in full."
            : "Run it with --sanitize (or LADDER_SANITIZE=1) to find the first bad access.");
}

static _Thread_local bool may_resume;

void crash_resume(void) {
    may_resume = true;
}

// Whether the signal came from our own page protection, and the thread may try again.
static bool is_recoverable(int number, bool is_fault, const void *address, void *context) {
    may_resume = false;
    if (number == SIGTRAP) ANNOUNCE(host_trapped, context);
    if (number == SIGFPE) ANNOUNCE(float_trapped, context);
    if (is_fault && !emu_block) ANNOUNCE(host_faulted, address, context);
    return may_resume ||
           (is_fault && (emu_block ? protection_open_near(address) : protection_open_at(address)));
}

static void on_signal(int number, siginfo_t *info, void *context) {
    static _Thread_local bool reporting;
    const bool is_fault = (number == SIGSEGV || number == SIGBUS) && info->si_code > 0;
    if (is_recoverable(number, is_fault, info->si_addr, context)) return;
    if (reporting)
        give_up("the program has damaged the emulator's memory. Run it with --sanitize.");
    block_abandon_if_replay();
    reporting = true;
    if (emu_block) report_in_kernel(number, info->si_addr);
    if (is_fault) ANNOUNCE(host_crashed, info->si_addr);
    ANNOUNCE(program_crashing);
    reporting = false;
    sigaction(number, &previous[number], NULL);
    if (info->si_code <= 0 || number == SIGTRAP)
        raise(number); // a real fault happens again by itself
}

static void drop_handler_stack(void *stack) {
    sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
    free(stack);
}

static void install_handlers(void) {
    const struct sigaction action = {.sa_sigaction = on_signal,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    for (size_t i = 0; i < COUNT_OF(watched); i++)
        sigaction(watched[i], &action, &previous[watched[i]]);
    pthread_key_create(&handler_stack, drop_handler_stack);
}

void crash_watch(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install_handlers);
    if (pthread_getspecific(handler_stack)) return;
    void *stack = zeroed(1, HANDLER_STACK_BYTES);
    pthread_setspecific(handler_stack, stack);
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = HANDLER_STACK_BYTES}, NULL);
}
