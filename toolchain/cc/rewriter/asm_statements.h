// Rewrites an asm statement of device code. Its operands stay where they are:
//
//   asm("popc.b32 %0, %1;"      do {
//       : "=r"(count)               auto &&emu_given_0 = (count);
//       : "r"(mask));               const auto emu_given_1 = (mask);
//                                   ...see ptx_text.h...
//                                   emu_given_0 = ::emu::from_register(emu_given_0, emu_operand_0);
//                               } while (0);
#ifndef CC_ASM_STATEMENTS_H
#define CC_ASM_STATEMENTS_H

#include "rewriter.h"

// If `may_be_hosts`, a statement that does not look like PTX is left alone.
void asm_rewrite(Rewriter *rewriter, int keyword, bool may_be_hosts);

#endif
