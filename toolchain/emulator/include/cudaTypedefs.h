// The types of what cudaGetDriverEntryPoint finds.
#ifndef EMU__CUDATYPEDEFS_H
#define EMU__CUDATYPEDEFS_H

#include "cuda.h"

#define EMU_POINTER_TYPE(name) typedef __typeof__(name) *PFN_##name, *PFN_##name##_v12000;
EMU_POINTER_TYPE(cuTensorMapEncodeTiled)
EMU_POINTER_TYPE(cuGetErrorName)
EMU_POINTER_TYPE(cuGetErrorString)
EMU_DRIVER_LACKS(EMU_POINTER_TYPE)
#undef EMU_POINTER_TYPE

#endif
