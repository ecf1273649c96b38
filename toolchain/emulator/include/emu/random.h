// cuRAND's XORWOW generator, and how its bits become numbers.
#ifndef EMU__RANDOM_H
#define EMU__RANDOM_H

#include <math.h>

#include "../vector_types.h"

typedef struct EmuXorwow {
    unsigned weyl, words[5];
} EmuXorwow;

#ifdef __cplusplus
extern "C" {
#endif

// Sequences start 2^67 numbers apart.
EmuXorwow emu_xorwow_seed(unsigned long long seed);
EmuXorwow emu_xorwow_skip(EmuXorwow state, unsigned long long sequences,
                          unsigned long long numbers);

#ifdef __cplusplus
}
#endif

static inline unsigned emu_xorwow_next(EmuXorwow *state) {
    unsigned *words = state->words;
    const unsigned oldest = words[0] ^ words[0] >> 2, newest = words[4];
    for (int i = 0; i < 4; i++)
        words[i] = words[i + 1];
    words[4] = newest ^ newest << 4 ^ oldest ^ oldest << 1;
    return words[4] + (state->weyl += 362437);
}

// Above 0, and up to 1.
static inline float emu_uniform(unsigned bits) {
    return fmaf((float)bits, 0x1p-32f, 0x1p-33f);
}
static inline double emu_uniform_double(unsigned low, unsigned high) {
    return (double)(low ^ (unsigned long long)high << 21) * 0x1p-53 + 0x1p-54;
}

// Box and Muller's two normal numbers from two uniform ones.
static inline double2 emu_normal_pair(double radial, double turn) {
    const double radius = sqrt(-2 * log(radial));
    return make_double2(radius * sin(2 * M_PI * turn), radius * cos(2 * M_PI * turn));
}

#endif
