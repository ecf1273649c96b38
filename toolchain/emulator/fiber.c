#include "fiber.h"

#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/common_interface_defs.h>
#endif

enum { GUARD_BYTES = 64 << 10, CACHE_LINE = 64 };

static _Thread_local Fiber *leaving, *entering;

// AddressSanitizer has to be told about each change of stack.
static void announce_leaving(void **saved) {
#ifdef __SANITIZE_ADDRESS__
    __sanitizer_start_switch_fiber(saved, entering->stack, entering->stack_bytes);
#else
    (void)saved;
#endif
}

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

#ifdef EMU_USE_UCONTEXT

static void prepare(Fiber *fiber) {
    getcontext(&fiber->context);
    fiber->context.uc_stack.ss_sp = (void *)fiber->stack;
    fiber->context.uc_stack.ss_size = fiber->stack_bytes;
    makecontext(&fiber->context, start, 0);
}

static void swap(Fiber *from, Fiber *to) {
    swapcontext(&from->context, &to->context);
}

#else

// swapcontext makes a system call for the signal mask; this saves only what the ABI asks for.
void emu_swap_stacks(void **save, void *load);
__asm__(".pushsection .text\n"
        ".globl emu_swap_stacks\n"
        ".type emu_swap_stacks, @function\n"
        "emu_swap_stacks:\n"
        "  push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"
        "  mov %rsp, (%rdi)\n"
        "  mov %rsi, %rsp\n"
        "  pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp\n"
        "  ret\n"
        ".popsection\n");

// Lays out what emu_swap_stacks pops: six registers, then `start` as the place to return to.
static void prepare(Fiber *fiber) {
    uintptr_t *top = (uintptr_t *)(fiber->stack + fiber->stack_bytes);
    top[-2] = (uintptr_t)start;
    fiber->stack_pointer = top - 8;
}

static void swap(Fiber *from, Fiber *to) {
    emu_swap_stacks(&from->stack_pointer, to->stack_pointer);
}

#endif

Fiber *fiber_create(void (*entry)(void)) {
    static atomic_uint created;
    char *memory = mmap(NULL, GUARD_BYTES + FIBER_STACK_BYTES, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (memory == MAP_FAILED || mprotect(memory, GUARD_BYTES, PROT_NONE) != 0) return NULL;
    Fiber *fiber = calloc(1, sizeof *fiber);
    if (!fiber) return NULL;

    // Stacks that all began at the same offset would compete for the same few cache sets.
    const size_t stagger = (size_t)(created++ * 5 % 512) * CACHE_LINE;
    fiber->stack = memory + GUARD_BYTES;
    fiber->stack_bytes = FIBER_STACK_BYTES - stagger;
    fiber->entry = entry;
    prepare(fiber);
    return fiber;
}

void fiber_switch(Fiber *from, Fiber *to) {
    void *saved = NULL;
    leaving = from;
    entering = to;
    announce_leaving(&saved);
    swap(from, to);
    announce_arrival(saved);
}

bool fiber_overflowed_at(const Fiber *fiber, const void *address) {
    return (uintptr_t)fiber->stack - (uintptr_t)address <= GUARD_BYTES;
}
