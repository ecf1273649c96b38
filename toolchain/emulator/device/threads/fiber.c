#include "fiber.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#include <sanitizer/common_interface_defs.h>
#endif

enum { GUARD_BYTES = 64 << 10, CACHE_LINE = 64 };

// Stacks that all began at like addresses would compete for the same few sets of the processor's
// caches. So each takes an odd number of pages, and begins at another line of its last one.
enum { ODD_PAGE_BYTES = 4096 };

#if defined(EMU_USE_UCONTEXT) || defined(__SANITIZE_ADDRESS__)
static _Thread_local Fiber *leaving, *entering;

// AddressSanitizer has to be told about each change of stack.
static void announce_arrival(void *saved) {
#ifdef __SANITIZE_ADDRESS__
    __sanitizer_finish_switch_fiber(saved, (const void **)&leaving->stack, &leaving->stack_bytes);
#else
    (void)saved;
#endif
}

static void start(void) {
    announce_arrival(NULL);
    entering->entry();
}

void fiber_switch(Fiber *from, Fiber *to) {
    void *saved = NULL;
    leaving = from;
    entering = to;
#ifdef __SANITIZE_ADDRESS__
    __sanitizer_start_switch_fiber(&saved, to->stack, to->stack_bytes);
#endif
#ifdef EMU_USE_UCONTEXT
    swapcontext(&from->ucontext, &to->ucontext);
#else
    emu_switch(from->context, to->context);
#endif
    announce_arrival(saved);
}
#define START(fiber) start
#else
#define START(fiber) (fiber)->entry
#endif

// On x86-64 a function starts with its return address on the stack. It stays zero, which ends a
// backtrace.
#ifdef __x86_64__
enum { RETURN_ADDRESS_BYTES = sizeof(void *) };
#else
enum { RETURN_ADDRESS_BYTES = 0 };
#endif

static void prepare(Fiber *fiber) {
    fiber->context = &fiber->own_context;
    fiber->own_context =
        (EmuContext){(char *)fiber->stack + fiber->stack_bytes - RETURN_ADDRESS_BYTES,
                     (void *)START(fiber),
                     {0}};
#ifdef EMU_USE_UCONTEXT
    getcontext(&fiber->ucontext);
    fiber->ucontext.uc_stack.ss_sp = (void *)fiber->stack;
    fiber->ucontext.uc_stack.ss_size = fiber->stack_bytes;
    makecontext(&fiber->ucontext, start, 0);
#endif
}

static size_t stack_bytes = FIBER_STACK_BYTES;

// An instrumented frame is many times the size of a GPU's, mostly for its arrays' redzones.
void fibers_allow_for_limit(size_t gpu_stack_bytes) {
    stack_bytes = GREATER(stack_bytes, round_up(16 * gpu_stack_bytes, GUARD_BYTES));
}

bool fiber_is_too_small(const Fiber *fiber) {
    return round_up(fiber->stack_bytes, GUARD_BYTES) < stack_bytes;
}

Fiber *fiber_create(void (*entry)(void)) {
    static atomic_uint created;
    char *memory = mmap(NULL, GUARD_BYTES + stack_bytes + ODD_PAGE_BYTES, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (memory == MAP_FAILED || mprotect(memory, GUARD_BYTES, PROT_NONE) != 0) return NULL;
    Fiber *fiber = zeroed(1, sizeof *fiber);
    const size_t stagger = (size_t)created++ * 5 * CACHE_LINE % ODD_PAGE_BYTES;
    fiber->stack = memory + GUARD_BYTES;
    fiber->stack_bytes = stack_bytes - stagger;
    fiber->entry = entry;
    prepare(fiber);
    return fiber;
}

void fiber_restart(Fiber *fiber) {
#ifdef __SANITIZE_ADDRESS__
    __asan_unpoison_memory_region(fiber->stack, fiber->stack_bytes);
#endif
    prepare(fiber);
}

void fibers_destroy(Fiber *first) {
    for (Fiber *fiber = first, *next; fiber; fiber = next) {
        next = fiber->next_made;
        fiber_restart(fiber); // which AddressSanitizer needs, before the addresses are used again
        munmap((char *)fiber->stack - GUARD_BYTES,
               GUARD_BYTES + round_up(fiber->stack_bytes, GUARD_BYTES) + ODD_PAGE_BYTES);
        free(fiber->calls);
        free(fiber);
    }
}

bool fiber_overflowed_at(const Fiber *fiber, const void *address) {
    return (uintptr_t)fiber->stack - (uintptr_t)address <= GUARD_BYTES;
}
