// Hopper's bulk copies, of plain bytes or of a box of a tensor. The bytes move at once, and the
// checks see to the waiting.
#include "mbarrier.h"
#include "tensor_map.h"

enum { PIECE_BYTES = 16, TILE_ALIGNMENT = 128 };

static bool reduces(const Call *call) {
    return HAS(add) || HAS(min) || HAS(max) || HAS(inc) || HAS(dec) || HAS(and) || HAS(or) ||
           HAS(xor);
}

// A bit for each block that gets the copy. The mask follows the mbarrier's operand.
static unsigned receivers(const Call *call, unsigned to, unsigned mbarrier_operand) {
    return HAS(multicast) ? (uint16_t)OPERAND(mbarrier_operand + 1)
                          : 1u << (to >> RANK_SHIFT) % WARP_SIZE;
}

static unsigned as_shared_address(uint64_t address) {
    return address >> 32 ? emu_shared_address((const void *)(uintptr_t)address) : (unsigned)address;
}

static void put(const Call *call, Type type, char *to, const char *from, size_t bytes) {
    if (reduces(call))
        update_memory(call, type, to, from, bytes);
    else
        memcpy(to, from, bytes);
}

static void store_to_global(const Call *call, Type type, char *to, const char *from, size_t bytes) {
    call_touches(call, BY_ASYNC_UNIT, from, bytes, ACCESS_ASYNC_READ);
    ANNOUNCE_IN(emu_block, async_read_issued, own_thread(), from, bytes, call->code);
    call_touches(call, BY_ASYNC_UNIT, to, bytes,
                 reduces(call) ? ACCESS_BLIND_ATOMIC : ACCESS_WRITE);
    put(call, type, to, from, bytes);
}

void ptx_commit_bulk_copies(Call *call) {
    (void)call;
    ANNOUNCE_IN(emu_block, async_reads_committed, own_thread());
}

void ptx_wait_for_bulk_copies(Call *call) {
    ANNOUNCE_IN(emu_block, async_reads_awaited, own_thread(), OPERAND(0), NULL);
}

// ---- Plain bytes

void ptx_copy_bulk(Call *call) {
    const size_t bytes = (uint32_t)OPERAND(2);
    require_alignment(call, "The destination", OPERAND(0), PIECE_BYTES);
    require_alignment(call, "The source", OPERAND(1), PIECE_BYTES);
    require_alignment(call, "The size", bytes, PIECE_BYTES);
    ANNOUNCE_IN(emu_block, bulk_copy_started, bytes, call->code);
    const char *from = pointer_for(OPERAND(1), HAS(bulk_group) || !HAS(global));
    if (HAS(bulk_group)) {
        store_to_global(call, TYPE(0), pointer_for(OPERAND(0), false), from, bytes);
        return;
    }
    const unsigned tile = as_shared_address(OPERAND(0)), mbarrier = as_shared_address(OPERAND(3));
    call_touches(call, BY_ASYNC_UNIT, from, bytes, ACCESS_READ);
    FOR_EACH_LANE (rank, receivers(call, tile, 3)) {
        char *to = emu_shared_pointer(in_block(tile, rank));
        call_touches(call, BY_ASYNC_UNIT, to, bytes,
                     reduces(call) ? ACCESS_BLIND_ATOMIC : ACCESS_ASYNC_WRITE);
        put(call, TYPE(0), to, from, bytes);
        mbarrier_deliver(call, in_block(mbarrier, rank), to, bytes, bytes);
    }
}

void ptx_store_async(Call *call) {
    const size_t each = TYPE(0).bits / 8, bytes = each * operand_length(call, 1);
    char *to = pointer_for(OPERAND(0), HAS(shared));
    require_alignment(call, "The destination", OPERAND(0), bytes);
    call_touches(call, BY_ASYNC_UNIT, to, bytes, ACCESS_ASYNC_WRITE);
    for (size_t i = 0; i < operand_length(call, 1); i++)
        memcpy(to + i * each, &call->operands[1][i], each);
    mbarrier_deliver(call, OPERAND(2), to, bytes, bytes);
}

// ---- Tensors

typedef struct Box {
    const Call *call;
    TensorMap map;
    const uint64_t *corner;
    unsigned counts[MOST_DIMENSIONS], rows, row_bytes, pitch; // as it is in shared memory
} Box;

static Box box_for(const Call *call, unsigned operand) {
    Box box = {.call = call, .corner = call->operands[operand] + 1, .rows = 1};
    const void *given = pointer_for(OPERAND(operand), false);
    call_touches(call, BY_ASYNC_UNIT, given, sizeof box.map, ACCESS_READ);
    memcpy(&box.map, given, sizeof box.map);
    if (box.map.mark != TENSOR_MAP_MARK)
        call_refuse(call, "invalid tensor map",
                    "Check the result of cuTensorMapEncodeTiled, and pass the map's address.",
                    "That address holds no tensor map.");
    if (box.map.dimensions != call->mnemonic->count ||
        operand_length(call, operand) != box.map.dimensions + 1u)
        call_refuse(call, "invalid tensor map",
                    "Use the form of the instruction, such as .2d, that the map has.",
                    "The map has %u dimensions, and the copy %u.", box.map.dimensions,
                    call->mnemonic->count);
    for (unsigned d = 0; d < box.map.dimensions; d++) {
        box.counts[d] = (box.map.box[d] + box.map.steps[d] - 1u) / box.map.steps[d];
        if (d > 0) box.rows *= box.counts[d];
    }
    box.row_bytes = box.counts[0] * box.map.type.bits / 8;
    box.pitch = GREATER(box.row_bytes, box.map.swizzle_bytes);
    require_alignment(call, "The box's start along dimension 0",
                      (uint64_t)(int32_t)box.corner[0] * box.map.strides[0], PIECE_BYTES);
    return box;
}

// Finds 16 bytes of a row of the box in the tensor. Returns how many of them are within it.
static size_t locate(const Box *box, unsigned row, unsigned byte, char **piece) {
    const TensorMap *map = &box->map;
    const int64_t start = (int32_t)box->corner[0] * (int64_t)map->strides[0] + byte,
                  end = (map->last[0] + 1ll) * (int64_t)map->strides[0];
    if (start < 0 || start >= end) return 0;
    *piece = map->base + start;
    for (unsigned d = 1; d < map->dimensions; row /= box->counts[d++]) {
        const int64_t position =
            (int32_t)box->corner[d] + (int64_t)(row % box->counts[d]) * map->steps[d];
        if (position < 0 || position > map->last[d]) return 0;
        *piece += (uint64_t)position * map->strides[d];
    }
    return (size_t)LESSER(end - start, PIECE_BYTES);
}

static void fill_outside(const TensorMap *map, char *piece, size_t from) {
    static const uint16_t nan_pattern = 0x7FF7;
    memset(piece + from, 0, PIECE_BYTES - from);
    for (size_t at = from; map->fills_with_nan && at < PIECE_BYTES; at += sizeof nan_pattern)
        memcpy(piece + at, &nan_pattern, sizeof nan_pattern);
}

// The pieces of a row that are inside the tensor lie end to end, and L2 serves them as one.
static void announce_row(const Box *box, unsigned row) {
    char *first = NULL, *piece = NULL;
    size_t bytes = 0;
    for (unsigned byte = 0; byte < box->row_bytes; byte += PIECE_BYTES) {
        const size_t within = locate(box, row, byte, &piece);
        if (within && !bytes) first = piece;
        bytes += within;
    }
    call_touches(box->call, BY_ASYNC_UNIT, first, bytes, ACCESS_READ);
}

// As on a GPU, a store writes all 16 bytes of a piece that is only partly within the tensor.
static void move_box(const Box *box, unsigned tile, bool loads) {
    char *const start = emu_shared_pointer(tile);
    for (unsigned row = 0; row < box->rows; row++) {
        if (loads && emu_block->is_instrumented) announce_row(box, row);
        for (unsigned byte = 0; byte < box->row_bytes; byte += PIECE_BYTES) {
            char *global = NULL,
                 *shared =
                     start +
                     (swizzled(tile + row * box->pitch + byte, box->map.swizzle_bytes) - tile);
            const size_t within = locate(box, row, byte, &global);
            if (within && !loads)
                store_to_global(box->call, box->map.type, global, shared, PIECE_BYTES);
            if (!loads) continue;
            if (within) memcpy(shared, global, within);
            if (within < PIECE_BYTES) fill_outside(&box->map, shared, within);
        }
    }
}

// The pattern follows the address, and starts again every eight rows.
static void check_swizzle(const Box *box, unsigned tile) {
    const unsigned pattern = 8 * box->map.swizzle_bytes;
    if (box->map.swizzle_bytes <= PIECE_BYTES || box->rows < 8 || tile % pattern == 0 ||
        !emu_block->is_announced ||
        !finding_begin(NOTE, "swizzled tile on the wrong boundary", call_line(box->call)))
        return;
    finding_say(
        "This swizzle repeats every %u bytes of shared memory, and the tile starts %u bytes "
        "into one such stretch. So its first row is swizzled as a later one would be.",
        pattern, tile % pattern);
    finding_end(
        phrase("Start the tile at a multiple of %u bytes, as with __align__(%u).", pattern, pattern)
            .text);
}

void ptx_copy_tensor(Call *call) {
    const bool loads = !HAS(bulk_group);
    const Box box = box_for(call, loads);
    const unsigned tile = as_shared_address(OPERAND(!loads)), bytes = box.rows * box.row_bytes;
    require_alignment(call, "The tile's address in shared memory", tile, TILE_ALIGNMENT);
    check_swizzle(&box, tile);
    ANNOUNCE_IN(emu_block, bulk_copy_started, bytes, call->code);
    if (!loads) {
        move_box(&box, tile, false);
        return;
    }
    FOR_EACH_LANE (rank, receivers(call, tile, 2)) {
        char *to = emu_shared_pointer(in_block(tile, rank));
        emu_shared_pointer(in_block(tile, rank) + box.rows * box.pitch - 1); // which must exist
        call_touches(call, BY_ASYNC_UNIT, to, box.rows * box.pitch, ACCESS_ASYNC_WRITE);
        move_box(&box, in_block(tile, rank), true);
        mbarrier_deliver(call, in_block(as_shared_address(OPERAND(2)), rank), to,
                         box.rows * box.pitch, bytes);
    }
}
