// OpenGL's buffers. Mapping one copies it to the device, and unmapping copies it back.
#ifndef EMU__CUDA_GL_INTEROP_H
#define EMU__CUDA_GL_INTEROP_H

#include <GL/gl.h>

#include "cuda_runtime.h"

#endif
