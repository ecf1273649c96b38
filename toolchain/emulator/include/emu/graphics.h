// The calls for OpenGL's buffers, which need none of its headers.
#ifndef EMU__GRAPHICS_H
#define EMU__GRAPHICS_H

#include "calls.h"

#ifdef __cplusplus
extern "C" {
#endif

#define cudaGLSetGLDevice cudaSetDevice
cudaError_t cudaGraphicsGLRegisterBuffer(cudaGraphicsResource_t *resource, unsigned buffer,
                                         unsigned flags);
cudaError_t cudaGraphicsUnregisterResource(cudaGraphicsResource_t resource);
cudaError_t cudaGraphicsResourceSetMapFlags(cudaGraphicsResource_t resource, unsigned flags);
cudaError_t cudaGraphicsMapResources(int count, cudaGraphicsResource_t *resources,
                                     cudaStream_t stream EMU_OR(0));
cudaError_t cudaGraphicsUnmapResources(int count, cudaGraphicsResource_t *resources,
                                       cudaStream_t stream EMU_OR(0));
cudaError_t cudaGraphicsResourceGetMappedPointer(void **pointer, size_t *bytes,
                                                 cudaGraphicsResource_t resource);

#ifdef __cplusplus
}
#endif

#endif
