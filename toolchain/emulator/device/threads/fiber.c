#include "fiber.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#include <sanitizer/common_interface_defs.h>
#endif

enum { GUARD_BYTES = 64 << 10, CACHE_LINE = 64 };

#if defined(EMU_USE_UCONTEXT) || defined(__SANITIZE_ADDRESS__)
static _Thread_local Fiber *leaving, *entering;
#endif

// AddressSanitizer has to be told about each change of stack.
static void announce_arrival(void *saved) {
#ifdef __SANITIZE_ADDRESS__
    __sanitizer_finish_switch_fiber(saved, (const void **)&leaving->stack, &leaving->stack_bytes);
#else
    (void)saved;
#endif
}

#ifdef EMU_USE_UCONTEXT

static void start(void) {
    announce_arrival(NULL);
    entering->entry();
}

static void prepare(Fiber *fiber) {
    getcontext(&fiber->context);
    fiber->context.uc_stack.ss_sp = (void *)fiber->stack;
    fiber->context.uc_stack.ss_size = fiber->stack_bytes;
    makecontext(&fiber->context, start, 0);
}

#else

// swapcontext makes a system call for the signal mask; this saves only what the ABI asks for.
// It ends with a jump, since a return would go elsewhere than the processor predicts.
void emu_swap_stacks(void **save, void *load, Fiber *to);
#ifdef __x86_64__
enum { SAVED_WORDS = 8, RETURN_WORD = 6 };
#define SWAP_STACKS                                                                                \
    "push %rbp; push %rbx; push %r12; push %r13; push %r14; push %r15\n"                           \
    "mov %rsp, (%rdi); mov %rsi, %rsp\n"                                                           \
    "pop %r15; pop %r14; pop %r13; pop %r12; pop %rbx; pop %rbp\n"                                 \
    "pop %rax; jmp *%rax\n"
#else
enum { SAVED_WORDS = 20, RETURN_WORD = 11 };
#define EACH_PAIR(op)                                                                              \
    op " x19, x20, [sp]\n" op " x21, x22, [sp, 16]\n" op " x23, x24, [sp, 32]\n" op                \
       " x25, x26, [sp, 48]\n" op " x27, x28, [sp, 64]\n" op " x29, x30, [sp, 80]\n" op            \
       " d8, d9, [sp, 96]\n" op " d10, d11, [sp, 112]\n" op " d12, d13, [sp, 128]\n" op            \
       " d14, d15, [sp, 144]\n"
#define SWAP_STACKS                                                                                \
    "sub sp, sp, 160\n" EACH_PAIR("stp") "mov x9, sp\n str x9, [x0]\n mov sp, x1\n" EACH_PAIR(     \
        "ldp") "add sp, sp, 160\n mov x9, x30\n mov x30, 0\n ret x9\n"
#endif
__asm__(".pushsection .text\n.globl emu_swap_stacks\n.type emu_swap_stacks, %function\n"
        "emu_swap_stacks:\n" SWAP_STACKS ".popsection\n");

// A new fiber arrives here with emu_swap_stacks's arguments still in their registers.
static void start(void **save, void *load, Fiber *fiber) {
    (void)save, (void)load;
    announce_arrival(NULL);
    fiber->entry();
}

// Lays out what emu_swap_stacks pops: the registers, with `start` as the place to go on from.
static void prepare(Fiber *fiber) {
    uintptr_t *saved = (uintptr_t *)(fiber->stack + fiber->stack_bytes) - SAVED_WORDS;
    memset(saved, 0, SAVED_WORDS * sizeof *saved);
    saved[RETURN_WORD] = (uintptr_t)start;
    fiber->stack_pointer = saved;
}

#endif

#if defined(EMU_USE_UCONTEXT) || defined(__SANITIZE_ADDRESS__)
void fiber_switch(Fiber *from, Fiber *to) {
    void *saved = NULL;
    leaving = from;
    entering = to;
#ifdef __SANITIZE_ADDRESS__
    __sanitizer_start_switch_fiber(&saved, to->stack, to->stack_bytes);
#endif
#ifdef EMU_USE_UCONTEXT
    swapcontext(&from->context, &to->context);
#else
    emu_swap_stacks(&from->stack_pointer, to->stack_pointer, to);
#endif
    announce_arrival(saved);
}
#endif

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
    char *memory = mmap(NULL, GUARD_BYTES + stack_bytes, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (memory == MAP_FAILED || mprotect(memory, GUARD_BYTES, PROT_NONE) != 0) return NULL;
    Fiber *fiber = zeroed(1, sizeof *fiber);

    // Stacks that all began at the same offset would compete for the same few cache sets.
    const size_t stagger = (size_t)(created++ * 5 % 512) * CACHE_LINE;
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
               GUARD_BYTES + round_up(fiber->stack_bytes, GUARD_BYTES));
        free(fiber->calls);
        free(fiber);
    }
}

bool fiber_overflowed_at(const Fiber *fiber, const void *address) {
    return (uintptr_t)fiber->stack - (uintptr_t)address <= GUARD_BYTES;
}
