// Makes the instrumented pass report its arithmetic, for the profile's estimate.
//
// The compiler has put a call at the start of each basic block. This adds up the block's
// instructions, and turns that call into one of emu_arithmetic, or removes it if there are none.
#ifndef CC_INSTRUCTION_COUNTS_H
#define CC_INSTRUCTION_COUNTS_H

#include "toolchain/support/text.h"

Text instruction_counts_added_to(const char *assembly);

#endif
