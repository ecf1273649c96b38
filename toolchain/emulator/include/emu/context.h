// Switches from one stack to another, in line. The compiler is told that nearly every register is
// lost, so it saves only the values that are still needed.
#ifndef EMU_CONTEXT_H
#define EMU_CONTEXT_H

// `kept` is the frame pointer and the base pointer, which a compiler cannot be asked to give up.
typedef struct EmuContext {
    void *stack_pointer, *resume_at, *kept[2];
} EmuContext;

#if defined(__x86_64__) && !defined(__APX_F__)
#define EMU_SWITCHES_IN_LINE
#ifdef __AVX512F__
#define EMU_WIDE_REGISTERS                                                                         \
    "xmm16", "xmm17", "xmm18", "xmm19", "xmm20", "xmm21", "xmm22", "xmm23", "xmm24", "xmm25",      \
        "xmm26", "xmm27", "xmm28", "xmm29", "xmm30", "xmm31", "k0", "k1", "k2", "k3", "k4", "k5",  \
        "k6", "k7",
#else
#define EMU_WIDE_REGISTERS
#endif

__attribute__((always_inline)) static inline void emu_switch(EmuContext *from,
                                                             const EmuContext *to) {
    __asm__ volatile("mov (%1), %%r8\n mov 8(%1), %%r9\n mov 16(%1), %%r10\n mov 24(%1), %%r11\n"
                     "lea 1f(%%rip), %%rax\n"
                     "mov %%rsp, (%0)\n mov %%rax, 8(%0)\n mov %%rbp, 16(%0)\n mov %%rbx, 24(%0)\n"
                     "mov %%r8, %%rsp\n mov %%r10, %%rbp\n mov %%r11, %%rbx\n jmp *%%r9\n"
                     "1:"
                     : "+D"(from), "+S"(to)
                     :
                     : "rax", "rcx", "rdx", "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15",
                       "xmm0", "xmm1", "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8",
                       "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15", "st", "st(1)",
                       "st(2)", "st(3)", "st(4)", "st(5)", "st(6)", "st(7)",
                       EMU_WIDE_REGISTERS "cc", "memory");
}

#elif defined(__aarch64__) && !defined(__ARM_FEATURE_SVE)
#define EMU_SWITCHES_IN_LINE

// A return address of zero ends a backtrace in a new fiber. `hint 36` marks a target of a branch.
__attribute__((always_inline)) static inline void emu_switch(EmuContext *from,
                                                             const EmuContext *to) {
    register EmuContext *saved __asm__("x0") = from;
    register const EmuContext *loaded __asm__("x1") = to;
    __asm__ volatile(
        "mov x2, sp\n adr x16, 1f\n stp x2, x16, [%0]\n stp x29, x19, [%0, 16]\n"
        "ldp x2, x16, [%1]\n ldp x29, x19, [%1, 16]\n mov sp, x2\n mov x30, xzr\n br x16\n"
        "1: hint 36"
        : "+r"(saved), "+r"(loaded)
        :
        : "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11", "x12", "x13", "x14", "x15",
          "x16", "x17", "x18", "x20", "x21", "x22", "x23", "x24", "x25", "x26", "x27", "x28", "x30",
          "v0", "v1", "v2", "v3", "v4", "v5", "v6", "v7", "v8", "v9", "v10", "v11", "v12", "v13",
          "v14", "v15", "v16", "v17", "v18", "v19", "v20", "v21", "v22", "v23", "v24", "v25", "v26",
          "v27", "v28", "v29", "v30", "v31", "cc", "memory");
}
#endif

#endif
