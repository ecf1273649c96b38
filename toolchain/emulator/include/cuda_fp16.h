#ifndef EMU__CUDA_FP16_H
#define EMU__CUDA_FP16_H

// The toolkit's own marks, which libraries look for.
#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__

#include "emu/small_conversions.h"

#define EMU_ONE __half
#define EMU_TWO __half2
#define EMU_FRACTION_BITS 10
#ifndef __CUDA_NO_HALF_CONVERSIONS__
#define EMU_HAS_CASTS
#endif
#ifndef __CUDA_NO_HALF_OPERATORS__
#define EMU_HAS_OPERATORS
#endif
#ifndef __CUDA_NO_HALF2_OPERATORS__
#define EMU_HAS_PAIR_OPERATORS
#endif
#include "emu/small_type.h"

typedef __half half, nv_half, __nv_half;
typedef __half2 half2, nv_half2, __nv_half2;
typedef emu::RawBits __half_raw, __nv_half_raw;
typedef emu::RawPair __half2_raw, __nv_half2_raw;
EMU_SMALL_CONVERSIONS(half, __half, __half2)

#define CUDART_INF_FP16 __ushort_as_half(0x7C00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7FFF)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x1)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7BFF)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_ZERO_FP16 __ushort_as_half(0x0)
#define CUDART_ONE_FP16 __ushort_as_half(0x3C00)

#endif
