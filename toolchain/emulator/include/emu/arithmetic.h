// The arithmetic in a basic block, as a GPU would run it. ladder-cc works this out, and has the
// instrumented pass give it to emu_arithmetic at the start of the block.
#ifndef EMU_ARITHMETIC_H
#define EMU_ARITHMETIC_H

#include <stdint.h>

typedef enum EmuArithmeticKind {
    EMU_FLOAT_INSTRUCTIONS,
    EMU_DOUBLE_INSTRUCTIONS,
    EMU_SPECIAL_INSTRUCTIONS, // reciprocals, roots, sines, exponentials and conversions
    EMU_INTEGER_INSTRUCTIONS,
    EMU_INDEX_INSTRUCTIONS, // integer sums, products and tests, which unrolling a loop removes
    EMU_FUSED_INSTRUCTIONS, // those of the first two kinds that both multiply and add
    EMU_ARITHMETIC_KINDS,
} EmuArithmeticKind;

enum { EMU_ARITHMETIC_BITS = 10, EMU_MOST_ARITHMETIC = (1 << EMU_ARITHMETIC_BITS) - 1 };

// `counts` has EMU_ARITHMETIC_BITS for each kind, with the first kind in the lowest.
void emu_arithmetic(uint64_t counts);

#endif
