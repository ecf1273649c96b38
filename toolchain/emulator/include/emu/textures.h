// Arrays, textures and surfaces, as the host makes them.
#ifndef EMU__TEXTURES_H
#define EMU__TEXTURES_H

#include "calls.h"
#include "shapes.h"

// What a texture object or a surface object points to.
typedef struct EmuTexture {
    unsigned mark; // tells a live one from a destroyed one
    bool is_plain; // a texel comes back as it is, from coordinates that count texels
    char *texels;
    int sizes[3];
    size_t texel_bytes, pitch;
    struct cudaChannelFormatDesc format;
    struct cudaTextureDesc how;
    int coordinates; // that a fetch needs: 0 for tex1Dfetch, 2 for tex1D or tex2D, or 3
} EmuTexture;
enum { EMU_LIVE_TEXTURE = 0x7E87E8 };

// Four channels, each widened to 32 bits.
typedef union EmuTexel {
    float real[4];
    int whole[4];
} EmuTexel;

#ifdef __cplusplus
extern "C" {
#endif

static inline struct cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                                                 enum cudaChannelFormatKind kind) {
    const struct cudaChannelFormatDesc format = {x, y, z, w, kind};
    return format;
}

cudaError_t cudaMallocArray(cudaArray_t *array, const struct cudaChannelFormatDesc *format,
                            size_t width, size_t height EMU_OR(0), unsigned flags EMU_OR(0));
cudaError_t cudaMalloc3DArray(cudaArray_t *array, const struct cudaChannelFormatDesc *format,
                              struct cudaExtent extent, unsigned flags EMU_OR(0));
cudaError_t cudaFreeArray(cudaArray_t array);
cudaError_t cudaGetChannelDesc(struct cudaChannelFormatDesc *format, cudaArray_const_t array);
cudaError_t cudaCreateTextureObject(cudaTextureObject_t *texture,
                                    const struct cudaResourceDesc *resource,
                                    const struct cudaTextureDesc *how,
                                    const struct cudaResourceViewDesc *view);
cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture);
cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *surface,
                                    const struct cudaResourceDesc *resource);
cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface);

// Samples `dimensions` coordinates. For a layer, the next one is its number. 0 means a cube's
// direction.
EmuTexel emu_texture_sample(cudaTextureObject_t texture, int dimensions, float x, float y, float z);
EmuTexel emu_texture_fetch(cudaTextureObject_t texture, int index);

// Null outside the surface, if the mode allows that.
void *emu_surface_address(cudaSurfaceObject_t surface, size_t bytes, int x_bytes, int y, int z,
                          enum cudaSurfaceBoundaryMode mode);

#ifdef __cplusplus
}
#endif

#endif
