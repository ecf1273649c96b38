// Makes a tensor map, and refuses what the driver refuses.
#include <cuda.h>
#include <string.h>

#include "device/ptx/tensor_map.h"
#include "runtime/call.h"
#include "work.h"

_Static_assert(sizeof(TensorMap) <= sizeof(CUtensorMap), "a map must fit");

enum { PIECE_BYTES = 16, LONGEST_BOX = 256, LONGEST_STEP = 8 };

// In the order of CUtensorMapDataType.
static const Type types[] = {
    {UNSIGNED, 8, 1}, {UNSIGNED, 16, 1}, {UNSIGNED, 32, 1}, {SIGNED, 32, 1}, {UNSIGNED, 64, 1},
    {SIGNED, 64, 1},  {HALF, 16, 1},     {FLOAT, 32, 1},    {DOUBLE, 64, 1}, {BFLOAT, 16, 1}};

static const char *fault_in_dimension(uint64_t size, uint64_t stride, unsigned box, unsigned step) {
    if (size == 0 || size > 1ull << 32) return "Each size is from 1 to 2^32 elements.";
    if (stride % PIECE_BYTES || stride >> 40)
        return "Each stride is in bytes, and a multiple of 16. Dimension 0 has none, so there is "
               "one fewer.";
    if (box == 0 || box > LONGEST_BOX) return "Each side of the box is from 1 to 256 elements.";
    return step == 0 || step > LONGEST_STEP ? "Each element stride is from 1 to 8." : NULL;
}

static const char *fault_in(const TensorMap *map) {
    const uint64_t row_bytes = map->box[0] * map->strides[0];
    if (!map->base || (uintptr_t)map->base % PIECE_BYTES)
        return "The tensor's address is a multiple of 16.";
    if (row_bytes % PIECE_BYTES) return "Along dimension 0, the box has a multiple of 16 bytes.";
    if (map->swizzle_bytes && row_bytes > map->swizzle_bytes)
        return "Along dimension 0, the box has at most the swizzle's 32, 64 or 128 bytes.";
    return map->fills_with_nan && map->type.kind <= SIGNED ? "Only reals can be filled with NaN."
                                                           : NULL;
}

static CUresult refuse(const char *reason) {
    library_refuse("%s", reason);
    return CUDA_ERROR_INVALID_VALUE;
}

CUresult cuTensorMapEncodeTiled(CUtensorMap *made, CUtensorMapDataType type, cuuint32_t dimensions,
                                void *tensor, const cuuint64_t *sizes, const cuuint64_t *strides,
                                const cuuint32_t *box, const cuuint32_t *steps,
                                CUtensorMapInterleave interleave, CUtensorMapSwizzle swizzle,
                                CUtensorMapL2promotion promotion, CUtensorMapFloatOOBfill fill) {
    API_CALL();
    (void)promotion;
    if (!made || !sizes || !box || !steps || (!strides && dimensions > 1))
        return refuse("It was given a null pointer.");
    if (dimensions < 1 || dimensions > MOST_DIMENSIONS)
        return refuse("A tensor has 1 to 5 dimensions.");
    if (type >= COUNT_OF(types) || interleave || swizzle > CU_TENSOR_MAP_SWIZZLE_128B)
        return refuse("The emulator lacks that type, interleaving or swizzle.");
    TensorMap map = {.base = tensor,
                     .dimensions = (uint8_t)dimensions,
                     .swizzle_bytes = (uint8_t)(swizzle ? PIECE_BYTES << swizzle : 0),
                     .fills_with_nan = fill != CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE,
                     .type = types[type],
                     .mark = TENSOR_MAP_MARK};
    for (unsigned d = 0; d < dimensions; d++) {
        const char *fault = fault_in_dimension(sizes[d], d ? strides[d - 1] : 0, box[d], steps[d]);
        if (fault) return refuse(fault);
        map.strides[d] = d ? strides[d - 1] : map.type.bits / 8;
        map.last[d] = (uint32_t)(sizes[d] - 1);
        map.box[d] = (uint16_t)box[d];
        map.steps[d] = (uint8_t)(d ? steps[d] : 1);
    }
    if (fault_in(&map)) return refuse(fault_in(&map));
    memcpy(memset(made, 0, sizeof *made), &map, sizeof map);
    return CUDA_SUCCESS;
}

CUresult cuGetErrorName(CUresult error, const char **name) {
#define NAME_OF(result, number)                                                                    \
    case result: *name = #result; return CUDA_SUCCESS;
    switch (error) { EMU_DRIVER_ERRORS(NAME_OF) }
#undef NAME_OF
    *name = NULL;
    return CUDA_ERROR_INVALID_VALUE;
}

CUresult cuGetErrorString(CUresult error, const char **text) {
    *text = cudaGetErrorString((cudaError_t)error); // the two numberings agree here
    return CUDA_SUCCESS;
}

cudaError_t cudaGetDriverEntryPoint(const char *name, void **function, unsigned long long flags,
                                    enum cudaDriverEntryPointQueryResult *found) {
    API_CALL();
    (void)flags;
    if (!name || !function) return call_fail_on_null();
    *function = strcmp(name, "cuTensorMapEncodeTiled") == 0 ? (void *)cuTensorMapEncodeTiled : NULL;
    if (found)
        *found = *function ? cudaDriverEntryPointSuccess : cudaDriverEntryPointSymbolNotFound;
    if (!*function) library_refuse("The emulator lacks %s.", name);
    return cudaSuccess;
}

cudaError_t cudaGetDriverEntryPointByVersion(const char *name, void **function, unsigned version,
                                             unsigned long long flags,
                                             enum cudaDriverEntryPointQueryResult *found) {
    API_CALL();
    (void)version;
    return cudaGetDriverEntryPoint(name, function, flags, found);
}
