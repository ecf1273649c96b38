// Translates the text of one asm statement into C++:
//
//   @p add.u32 %0, %1, 4;     if (emu_register_0) {
//                                 static EmuInstruction emu_instruction = {"add.u32", ...};
//                                 __uint64_t emu_values[] = {emu_operand_0, emu_operand_1, 4};
//                                 emu_ptx(&emu_instruction, emu_values);
//                                 emu_operand_0 = emu_values[0]; }
//
// Every register holds its value's bits in 64. The caller declares emu_operand_N for each %N.
#ifndef CC_PTX_TEXT_H
#define CC_PTX_TEXT_H

#include "pass.h"
#include "tokens.h"

typedef struct Translation {
    const char *code;
    const char *fault;   // why it cannot run, or null
    bool looks_like_ptx; // and not like the host's assembly
} Translation;

Translation ptx_translate(const char *text, int operand_count, const Token *keyword,
                          const Rewriting *how);

#endif
