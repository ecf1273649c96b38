// Hopper's copy engine, the Tensor Memory Accelerator. One thread asks for a whole tile. The engine
// works out the addresses, swizzles the rows, and gives zeros for whatever lies past an edge.
//
//     matrix in global memory             Tile in shared memory
//     +------------------+
//     |    (row, column) |                +--------+
//     |           +------|-+              |......00|
//     |           |......| |    ---->     |......00|   and the bytes are
//     +-----------|------+ |              |00000000|   reported to an mbarrier
//                 +--------+              +--------+
#pragma once

#include <cuda.h>

#include "mbarrier.cuh"

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter" // where an instruction is a trap

// Describes `count` matrices, one after another, of which a copy moves `box_rows` rows of a panel.
// The pitch must be whole chunks. A kernel takes the map as a __grid_constant__ parameter.
static inline CUtensorMap tensor_map(const bf16 *matrices, size_t count, size_t rows,
                                     size_t columns, size_t pitch, unsigned box_rows) {
    // The function is the driver's. Asking the runtime for it saves linking with the driver.
    static void *encode;
    cudaDriverEntryPointQueryResult found;
#if CUDART_VERSION >= 12050
    if (!encode)
        HANDLE_ERROR(cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", &encode, 12000,
                                                      cudaEnableDefault, &found));
#else
    if (!encode)
        HANDLE_ERROR(
            cudaGetDriverEntryPoint("cuTensorMapEncodeTiled", &encode, cudaEnableDefault, &found));
#endif
    const cuuint64_t sides[] = {columns, rows, count};
    const cuuint64_t strides[] = {pitch * sizeof(bf16), rows * pitch * sizeof(bf16)};
    const cuuint32_t box[] = {PANEL, box_rows, 1}, steps[] = {1, 1, 1};
    CUtensorMap map;
    const CUresult result = reinterpret_cast<decltype(&cuTensorMapEncodeTiled)>(encode)(
        &map, CU_TENSOR_MAP_DATA_TYPE_BFLOAT16, 3, const_cast<bf16 *>(matrices), sides, strides,
        box, steps, CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_128B,
        CU_TENSOR_MAP_L2_PROMOTION_L2_256B, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
    HANDLE_ERROR(result == CUDA_SUCCESS ? cudaSuccess : cudaErrorInvalidValue);
    return map;
}

// The first copy would otherwise wait for the map itself.
static DEVICE_INLINE void prefetch_map(const CUtensorMap &map) {
    HOPPER_ASM("prefetch.tensormap [%0];" ::"l"(&map) : "memory");
}

// Where a box starts.
struct Corner {
    int row, column, matrix;
};

// ---- Into shared memory

static DEVICE_INLINE void tma_load(bf16 *to, const CUtensorMap &map, Corner from,
                                   MBarrier &barrier) {
    HOPPER_ASM("cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes "
               "[%0], [%1, {%2, %3, %4}], [%5];" ::"r"(shared_address(to)),
               "l"(&map), "r"(from.column), "r"(from.row), "r"(from.matrix),
               "r"(shared_address(&barrier))
               : "memory");
}

// Reads the box once, and delivers it to the same place and barrier in each block of the cluster.
static DEVICE_INLINE void tma_multicast(bf16 *to, const CUtensorMap &map, Corner from,
                                        MBarrier &barrier, int blocks) {
    HOPPER_ASM("cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes"
               ".multicast::cluster [%0], [%1, {%2, %3, %4}], [%5], %6;" ::"r"(shared_address(to)),
               "l"(&map), "r"(from.column), "r"(from.row), "r"(from.matrix),
               "r"(shared_address(&barrier)), "h"((unsigned short)((1 << blocks) - 1))
               : "memory");
}

template <int ROWS, int COLUMNS>
static DEVICE_INLINE void load_tile(Tile<ROWS, COLUMNS> &tile, const CUtensorMap &map, Corner from,
                                    MBarrier &barrier) {
#pragma unroll
    for (int column = 0; column < COLUMNS; column += PANEL)
        tma_load(tile.at(0, column), map, {from.row, from.column + column, from.matrix}, barrier);
}

// Plain bytes need no map. Their number and both addresses must be multiples of 16.
static DEVICE_INLINE void tma_load_bytes(void *to, const void *from, unsigned bytes,
                                         MBarrier &barrier) {
    HOPPER_ASM("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes "
               "[%0], [%1], %2, [%3];" ::"r"(shared_address(to)),
               "l"(from), "r"(bytes), "r"(shared_address(&barrier))
               : "memory");
}

// These are read only once, so L2 is told to drop them before anything else.
static DEVICE_INLINE void tma_load_once(void *to, const void *from, unsigned bytes,
                                        MBarrier &barrier) {
    HOPPER_ASM("{ .reg .b64 policy;\n"
               "createpolicy.fractional.L2::evict_first.b64 policy, 1.0;\n"
               "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes.L2::cache_hint "
               "[%0], [%1], %2, [%3], policy; }" ::"r"(shared_address(to)),
               "l"(from), "r"(bytes), "r"(shared_address(&barrier))
               : "memory");
}

// ---- Out of shared memory

// The engine is not a thread, so a barrier is not enough to show it what threads have written.
// Each writer does this before the barrier.
static DEVICE_INLINE void show_writes_to_engine() {
    HOPPER_ASM("fence.proxy.async.shared::cta;" ::: "memory");
}

// What lies past an edge is left out.
static DEVICE_INLINE void tma_store(const CUtensorMap &map, Corner to, const bf16 *from) {
    HOPPER_ASM("cp.async.bulk.tensor.3d.global.shared::cta.bulk_group [%0, {%1, %2, %3}], [%4];\n"
               "cp.async.bulk.commit_group;" ::"l"(&map),
               "r"(to.column), "r"(to.row), "r"(to.matrix), "r"(shared_address(from))
               : "memory");
}

// Waits until all but the newest few of this thread's stores have read their tiles.
template <int UNFINISHED> static DEVICE_INLINE void tma_store_wait() {
    HOPPER_ASM("cp.async.bulk.wait_group.read %0;" ::"n"(UNFINISHED) : "memory");
}

#pragma GCC diagnostic pop
