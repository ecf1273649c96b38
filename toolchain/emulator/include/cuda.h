// Of the driver's API, the emulator has only tensor maps. Programs also include this out of habit.
#ifndef EMU__CUDA_H
#define EMU__CUDA_H

#include <sys/types.h>

#include "cuda_runtime.h"
#include "emu/driver_names.h"

#define __cuda_cuda_h__ // the toolkit's guard
#define CUDA_VERSION CUDART_VERSION

#ifdef __cplusplus
extern "C" {
#endif

// `strides` has one fewer than the others: the bytes between neighbours along dimensions 1 and up.
CUresult cuTensorMapEncodeTiled(CUtensorMap *map, CUtensorMapDataType type, cuuint32_t dimensions,
                                void *tensor, const cuuint64_t *sizes, const cuuint64_t *strides,
                                const cuuint32_t *box, const cuuint32_t *steps,
                                CUtensorMapInterleave interleave, CUtensorMapSwizzle swizzle,
                                CUtensorMapL2promotion promotion, CUtensorMapFloatOOBfill fill);
CUresult cuGetErrorName(CUresult error, const char **name);
CUresult cuGetErrorString(CUresult error, const char **text);

#ifdef __cplusplus
}
#endif

#endif
