// How the tensor cores spread a tile over the registers of a warp's lanes.
//
// Four neighbouring lanes share a row, and so a warp covers 8 rows. In A and B, each lane holds the
// elements of one register along k, and then the next lane's follow. In C and D, each holds two
// columns. Further registers repeat that pattern, first 8 rows down and then along.
#ifndef EMU_PTX_FRAGMENTS_H
#define EMU_PTX_FRAGMENTS_H

#include "call.h"

enum { MOST_K = 32 };

// A row of A, or a column of B.
typedef double Line[MOST_K];

static inline unsigned values_in_register(Type type) {
    return GREATER(32 / type.bits, 1);
}

// Puts one lane's registers in a tile of 8 or 16 lines.
static inline void fragment_spread(Line *tile, unsigned lines, Type type, unsigned lane,
                                   const uint64_t *registers, unsigned count) {
    const unsigned each = values_in_register(type), halves = lines / 8;
    for (unsigned r = 0; r < count; r++)
        for (unsigned part = 0; part < each; part++)
            tile[lane / 4 + r % halves * 8][(r / halves * 4 + lane % 4) * each + part] =
                real_of(registers[r], type, part);
}

// Sets a lane's registers of D from those of C, which may be null for zeros. `a` has its warp's
// rows.
void fragment_multiply(const Call *call, Line *a, Line *b, unsigned lane, const uint64_t *c,
                       Type c_type);

// Refuses an operand that does not have one lane's share of so many elements.
void fragment_require(const Call *call, unsigned operand, Type type, unsigned elements);

#endif
