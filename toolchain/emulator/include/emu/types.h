// The runtime's version, types and constants.
#ifndef EMU_TYPES_H
#define EMU_TYPES_H

#include "runtime_names.h"

// The toolkit's own include guards, which NVIDIA's helper headers look for.
#define __DRIVER_TYPES_H__
#define __CUDA_RUNTIME_API_H__
#define __LIBRARY_TYPES_H__
#define __SURFACE_TYPES_H__
#define __TEXTURE_TYPES_H__

#define CUDART_VERSION 12000
#define __CUDART_API_VERSION CUDART_VERSION
#define CUDARTAPI // these name a calling convention on Windows
#define CUDARTAPI_CDECL
#define CUDART_CB
#define CUDART_DEVICE __device__

#endif
