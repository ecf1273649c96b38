// A tile of bfloat16s in shared memory, laid out as the tensor cores like to read it.
#pragma once

#include <cuda_bf16.h>

#include "generation.cuh"

typedef __nv_bfloat16 bf16;

enum {
    CHUNK = 8,  // bfloat16s in 16 bytes, which is what one thread copies at once
    PANEL = 64, // and in 128 bytes, which is once across the 32 banks
};

// The tensor cores read one chunk from each of 8 rows at once. In a plain array those would all
// lie in the same 4 banks. So the tile is swizzled: chunk c of row r is kept in place c ^ (r % 8).
//
//              place  0 1 2 3 4 5 6 7
//     row 0 holds     0 1 2 3 4 5 6 7
//     row 1           1 0 3 2 5 4 7 6        Any one chunk is in 8 different places
//     row 2           2 3 0 1 6 7 4 5        in 8 rows, and so in all 32 banks.
//     ...
//     row 7           7 6 5 4 3 2 1 0
//
// A wider tile is several panels of 64 columns, one after another.
template <int ROWS, int COLUMNS = PANEL> struct __align__(1024) Tile {
    bf16 panels[COLUMNS / PANEL][ROWS][PANEL];

    DEVICE_INLINE bf16 *at(unsigned row, unsigned column) {
        return &panels[column / PANEL][row][(column % PANEL) ^ (row % 8 * CHUNK)];
    }
};

// PTX names a place in shared memory by its offset.
static DEVICE_INLINE unsigned shared_address(const void *pointer) {
    return (unsigned)__cvta_generic_to_shared(pointer);
}

// The block's dynamic shared memory, as one struct.
template <typename Contents> static DEVICE_INLINE Contents &shared_memory() {
    extern __shared__ __align__(1024) unsigned char dynamic_shared[];
    return *reinterpret_cast<Contents *>(dynamic_shared);
}

// A kernel must ask for more than 48 KiB of it. Returns the bytes, for the launch.
template <typename Contents, typename Kernel> static size_t allow_shared_memory(Kernel kernel) {
    HANDLE_ERROR(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                      sizeof(Contents)));
    return sizeof(Contents);
}
