// Decodes a PTX mnemonic, such as "cvt.rn.f16.f32", for ladder-cc and for the emulator.
#ifndef PTX_MNEMONIC_H
#define PTX_MNEMONIC_H

#include <stdbool.h>

#include "instructions.h"

// Any compute capability, such as 86. No later GPU has what sm_90a adds to sm_90.
typedef enum Architecture {
    SM_75 = 75,
    SM_80 = 80,
    SM_89 = 89,
    SM_90,
    SM_90A,
    SM_LATEST = 999
} Architecture;

#define PTX_WORD_NUMBER(word) WORD_##word,
typedef enum Word { PTX_WORDS(PTX_WORD_NUMBER) WORDS } Word;

typedef enum TypeKind { UNSIGNED, SIGNED, E4M3, E5M2, HALF, BFLOAT, TF32, FLOAT, DOUBLE } TypeKind;

typedef struct Type {
    TypeKind kind;
    unsigned bits, values;
} Type;

enum { MOST_TYPES = 4, MOST_OPERANDS = 10 };

typedef struct Mnemonic {
    unsigned row; // of PTX_INSTRUCTIONS
    unsigned fewest_operands;
    Architecture needs;
    bool has[WORDS];
    Type types[MOST_TYPES];
    unsigned count;   // from a word such as v4, x2 or 3d, or else 1
    unsigned m, n, k; // from a word such as m16n8k16
} Mnemonic;

// Returns false if no row of the table fits it.
bool mnemonic_decode(const char *text, Mnemonic *decoded);

// Its row's architecture, or a later one if its types, its shape or its other words need that.
Architecture mnemonic_first_architecture(const Mnemonic *mnemonic);

#endif
