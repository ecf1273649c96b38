// Memory of two and three dimensions, and arrays for textures.
#ifndef EMU_SHAPES_H
#define EMU_SHAPES_H

#include "types.h"

static inline struct cudaExtent make_cudaExtent(size_t width, size_t height, size_t depth) {
    const struct cudaExtent extent = {width, height, depth};
    return extent;
}

static inline struct cudaPos make_cudaPos(size_t x, size_t y, size_t z) {
    const struct cudaPos position = {x, y, z};
    return position;
}

static inline struct cudaPitchedPtr make_cudaPitchedPtr(void *pointer, size_t pitch, size_t xsize,
                                                        size_t ysize) {
    const struct cudaPitchedPtr pitched = {pointer, pitch, xsize, ysize};
    return pitched;
}

// A GPU's is opaque. Here it is rows of plain device memory, end to end.
struct cudaArray {
    struct cudaPitchedPtr memory;
    size_t element_bytes;
    struct cudaChannelFormatDesc format;
    struct cudaExtent extent;
    unsigned flags;
};

#endif
