#ifndef EMU__CUDA_FP16_H
#define EMU__CUDA_FP16_H

#include "emu/small_floats.h"

typedef emu::Small<10> __half, half;
typedef emu::Pair<__half> __half2, half2;
typedef emu::RawBits __half_raw;
EMU_SMALL_CONVERSIONS(half, __half, __half2)

#endif
