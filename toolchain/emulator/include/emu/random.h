// cuRAND's generators, and how their bits become numbers.
#ifndef EMU__RANDOM_H
#define EMU__RANDOM_H

#include <math.h>

#include "../vector_types.h"

typedef enum EmuGenerator { EMU_XORWOW, EMU_MRG32K3A, EMU_PHILOX } EmuGenerator;

// Each generator gives the words its own meaning: see libraries/generators.c.
typedef struct EmuRandom {
    unsigned words[7];
} EmuRandom;

#ifdef __cplusplus
extern "C" {
#endif

EmuRandom emu_random_start(EmuGenerator kind, unsigned long long seed);

// A seed gives many sequences, which start far apart.
void emu_random_skip(EmuGenerator kind, EmuRandom *state, unsigned long long sequences,
                     unsigned long long numbers);

unsigned emu_random_bits(EmuGenerator kind, EmuRandom *state);

// Above 0, and up to 1. A wide one has all the bits of a double, if the generator can give them.
double emu_random_uniform(EmuGenerator kind, EmuRandom *state, int is_wide);

// Box and Muller's two normal numbers, from two uniform ones.
double2 emu_random_normals(EmuGenerator kind, EmuRandom *state, int is_wide);

#ifdef __cplusplus
}
#endif

#endif
