// What the emulator keeps in a CUtensorMap: a tensor in global memory, and the box that one bulk
// copy moves. Dimension 0 is the one whose elements lie side by side.
#ifndef EMU_PTX_TENSOR_MAP_H
#define EMU_PTX_TENSOR_MAP_H

#include <stdint.h>

#include "toolchain/ptx/mnemonic.h"

enum { MOST_DIMENSIONS = 5, TENSOR_MAP_MARK = 0x544D6170 };

typedef struct TensorMap {
    char *base;
    uint64_t strides[MOST_DIMENSIONS]; // in bytes
    uint32_t last[MOST_DIMENSIONS];    // each size, less 1
    uint16_t box[MOST_DIMENSIONS];     // in elements of the tensor
    uint8_t steps[MOST_DIMENSIONS];    // between the elements that the box takes
    uint8_t dimensions, swizzle_bytes;
    bool fills_with_nan;
    Type type;
    uint32_t mark;
} TensorMap;

#endif
