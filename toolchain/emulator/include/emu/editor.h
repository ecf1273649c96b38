// What an editor reads before a CUDA source, in place of the toolkit's headers. Nothing is built
// with it. `ladder-cc --editor-config` names it.
#ifndef EMU_EDITOR_H
#define EMU_EDITOR_H
#pragma clang system_header

// The emulator's functions have no qualifiers, so every function may be called from either side.
// ladder-cc checks those calls when it builds.
#pragma clang force_cuda_host_device begin

#define __CUDACC__
#define emu_this_pass EMU_HOST_PASS
#define __device__
#define __host__
#define __global__
#include "../cuda_runtime.h"

#undef __device__
#undef __host__
#undef __global__
#define __device__
#define __host__
#define __global__ __attribute__((global))
#define __shared__
#define __constant__
#define __managed__
#define __noinline__
#define __launch_bounds__(...)

// clang turns a launch into a call of one of these.
extern "C" int cudaConfigureCall(dim3 grid, dim3 block, size_t shared_bytes = 0,
                                 cudaStream_t stream = 0);
extern "C" int __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes = 0,
                                           cudaStream_t stream = 0);

#endif
