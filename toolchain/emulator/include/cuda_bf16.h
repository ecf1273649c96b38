#ifndef EMU__CUDA_BF16_H
#define EMU__CUDA_BF16_H

// The toolkit's own marks, which libraries look for.
#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__

#include "cuda_fp16.h"

#define EMU_ONE __nv_bfloat16
#define EMU_TWO __nv_bfloat162
#define EMU_FRACTION_BITS 7
#ifndef __CUDA_NO_BFLOAT16_CONVERSIONS__
#define EMU_HAS_CASTS
#endif
#ifndef __CUDA_NO_BFLOAT16_OPERATORS__
#define EMU_HAS_OPERATORS
#endif
#ifndef __CUDA_NO_BFLOAT162_OPERATORS__
#define EMU_HAS_PAIR_OPERATORS
#endif
#include "emu/small_type.h"

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
typedef emu::RawBits __nv_bfloat16_raw;
typedef emu::RawPair __nv_bfloat162_raw;
EMU_SMALL_CONVERSIONS(bfloat16, __nv_bfloat16, __nv_bfloat162)

#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7F80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7FFF)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x1)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7F7F)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3F80)

#endif
