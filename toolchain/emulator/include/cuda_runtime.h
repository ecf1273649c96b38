// The emulator's stand-in for the toolkit's header of the same name.
#ifndef EMU_CUDA_RUNTIME_H
#define EMU_CUDA_RUNTIME_H

#define __CUDA_RUNTIME_H__ // the toolkit's guard, which NVIDIA's helper headers look for

#include "cuda_runtime_api.h"
#include "emu/hints.h"

#ifdef __cplusplus
#include "emu/overloads.h"
extern "C++" {
#include "emu/texels.h"
}
#endif

#ifdef __CUDACC__
// nvcc includes these unasked, and programs rely on it.
#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#ifndef EMU_OWN_INTEGER_TYPES // nvcc leaves this one out, so a program may declare its names
#include <stdint.h>
#endif

#include <initializer_list>
#include <new>
#include <utility>

#include "emu/atomics.h"
#include "emu/bits.h"
#include "emu/casts.h"
#include "emu/device_arithmetic.h"
#include "emu/launch.h"
#include "emu/maths.h"
#include "emu/print.h"
#include "emu/registers.h"
#include "emu/rounding.h"
#include "emu/simd.h"
#include "emu/sync.h"
#include "emu/variables.h"

#ifdef EMU_CHECKS_THRUST
#include "emu/thrust_calls.h"
#endif

#ifndef __clang__
#define __builtin_assume(fact) ((void)sizeof(fact))
#endif

// nvcc's tests for a lambda that the host cannot call. Here the host can call any.
#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false

// The rewriter handles the qualifiers. This keeps a library from defining them away.
#define __device__ __device__
#define __global__ __global__
#define __host__ __host__
#else
// In a .c or .cpp file they mean nothing.
#define __global__
#define __device__
#define __constant__
#define __shared__
#define __host__
#endif

#define __grid_constant__
#define __forceinline__ inline
#define __inline_hint__ inline
#define __nv_pure__
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__ __align__

#endif
