#ifndef EMU__CUDA_BF16_H
#define EMU__CUDA_BF16_H

#include "cuda_fp16.h"

typedef emu::Small<7> __nv_bfloat16, nv_bfloat16;
typedef emu::Pair<__nv_bfloat16> __nv_bfloat162, nv_bfloat162;
typedef emu::RawBits __nv_bfloat16_raw;
EMU_SMALL_CONVERSIONS(bfloat16, __nv_bfloat16, __nv_bfloat162)

#endif
