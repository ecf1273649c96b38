// What each line of the host's assembly would cost on a GPU. It reads x86-64 and ARM64.
#ifndef CC_PRICES_H
#define CC_PRICES_H

#include <stdbool.h>

#include "toolchain/emulator/include/emu/arithmetic.h"

// The lines of one basic block, so far.
typedef struct Bill {
    unsigned of[EMU_ARITHMETIC_KINDS];
    unsigned products; // of reals, that no sum has been fused with yet
    bool pair_follows; // of halves, for which two marks come
    bool has_widened;  // a char or a short, in the instruction before
    char last_name[8]; // of the instruction before
} Bill;

void bill_instruction(Bill *bill, const char *name, const char *operands);
void bill_call(Bill *bill, const char *symbol);

// `kind` is what EMU_PRICED was given: see emu/small_floats.h.
void bill_marked(Bill *bill, const char *kind);

#endif
