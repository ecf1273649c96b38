#include "page_fault.h"

#include <stdint.h>
#include <ucontext.h>

#ifdef __x86_64__

enum { FAULT_IS_WRITE = 2, TRAP_FLAG = 0x100 };

bool fault_is_write(const void *context) {
    return ((const ucontext_t *)context)->uc_mcontext.gregs[REG_ERR] & FAULT_IS_WRITE;
}

bool fault_set_stepping(void *context, bool on) {
    greg_t *flags = &((ucontext_t *)context)->uc_mcontext.gregs[REG_EFL];
    *flags = on ? *flags | TRAP_FLAG : *flags & ~TRAP_FLAG;
    return true;
}

#else

#ifdef __aarch64__
// This reads the instruction, since not every kernel or emulator passes on the fault's syndrome.
bool fault_is_write(const void *context) {
    const uint32_t code = *(const uint32_t *)((const ucontext_t *)context)->uc_mcontext.pc;
    const bool bit_22 = code >> 22 & 1, bit_23 = code >> 23 & 1, is_vector = code >> 26 & 1;
    if ((code & 0xFFFFFFE0) == 0xD50B7420) return true;            // DC ZVA, in memset
    if ((code & 0x1E000000) == 0x04000000) return code >> 29 == 7; // SVE
    if ((code & 0x3F20FC00) == 0x3820C000) return false;           // LDAPR
    if ((code & 0x3F200C00) == 0x38200000) return true;            // LDADD, SWP and the like
    if ((code & 0x3FA07C00) == 0x08A07C00) return true;            // CAS
    if ((code & 0x38000000) == 0x38000000 && !is_vector) return !bit_22 && !bit_23; // one integer
    return !bit_22; // the rest have a load bit
}
#else
bool fault_is_write(const void *context) {
    (void)context;
    return false;
}
#endif

bool fault_set_stepping(void *context, bool on) {
    (void)context, (void)on;
    return false;
}

#endif
