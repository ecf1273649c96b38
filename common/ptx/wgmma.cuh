// Hopper's tensor-core instruction. A warpgroup, which is four warps in a row, starts a product of
// 64 rows, and goes on with other work while the tensor cores read the tiles by themselves.
//
//               16              N                 N
//     warp 0  |    |                      | Sums<N> |    Each warp's 16 rows are laid
//     warp 1  | A  |   x   16 | B' |  ->  | Sums<N> |    out as mma.cuh draws them.
//     warp 2  |    |                      | Sums<N> |
//     warp 3  |    |                      | Sums<N> |
//
// The order is: wgmma_begin, any number of wgmma, wgmma_commit, and in the end wgmma_wait.
#pragma once

#include <type_traits>

#include "mma.cuh"

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter" // where an instruction is a trap

enum { WARPGROUP = 128, WARPGROUP_ROWS = 64 };

// Tells wgmma where a part of a tile starts, and how it is laid out. Lengths are in 16 bytes.
//
//     bits  63-62           45-32              29-16               13-0
//           1: swizzled     to 8 rows below    to the next panel   address
template <int ROWS, int COLUMNS>
static DEVICE_INLINE unsigned long long descriptor(Tile<ROWS, COLUMNS> &tile, int row, int column) {
    const unsigned long long row_length = PANEL / CHUNK;
    const unsigned start = shared_address(&tile) % (1 << 18) / 16 +
                           (column / PANEL * ROWS + row) * row_length + column % PANEL / CHUNK;
    return 1ull << 62 | 8 * row_length << 32 | ROWS * row_length << 16 | start;
}

// A factor usually has k along its rows, which is called K-major. This one is MN-major: it has a
// row for each of 64 values of k. wgmma turns it as it reads.
template <int ROWS> struct TurnedTile { Tile<PANEL, ROWS> by_k; };

enum TurnedDescriptor : unsigned long long {};

template <int ROWS>
static DEVICE_INLINE TurnedDescriptor descriptor(TurnedTile<ROWS> &tile, int row, int k) {
    return TurnedDescriptor(descriptor(tile.by_k, k, row));
}

// The instruction names every register of its sums.
#define SUMS_32 "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15"
#define SUMS_64                                                                                    \
    SUMS_32 ", "                                                                                   \
            "%16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31"
#define SUMS_128                                                                                   \
    SUMS_64 ", "                                                                                   \
            "%32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, "     \
            "%48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63"
#define SUMS_160                                                                                   \
    SUMS_128 ", "                                                                                  \
             "%64, %65, %66, %67, %68, %69, %70, %71, %72, %73, %74, %75, %76, %77, %78, %79"
#define SUMS_192                                                                                   \
    SUMS_160 ", "                                                                                  \
             "%80, %81, %82, %83, %84, %85, %86, %87, %88, %89, %90, %91, %92, %93, %94, %95"
#define SUMS_256                                                                                   \
    SUMS_192 ", "                                                                                  \
             "%96, %97, %98, %99, %100, %101, %102, %103, %104, %105, %106, %107, %108, %109, "    \
             "%110, %111, %112, %113, %114, %115, %116, %117, %118, %119, %120, %121, %122, "      \
             "%123, %124, %125, %126, %127"
#define ONE_PIECE(p) "+f"((p)[0]), "+f"((p)[1]), "+f"((p)[2]), "+f"((p)[3])
#define FOUR_PIECES(p, i)                                                                          \
    ONE_PIECE((p)[i]), ONE_PIECE((p)[(i) + 1]), ONE_PIECE((p)[(i) + 2]), ONE_PIECE((p)[(i) + 3])
#define EIGHT_PIECES(p, i) FOUR_PIECES(p, i), FOUR_PIECES(p, (i) + 4)

// ---- sums = A B', or sums += A B', from two tiles

// There is one function for each width. `tiles`, `flag` and `turned` number the operands after the
// sums. A descriptor's type says whether its tile is turned.
#define DEFINE_WGMMA(N, tiles, flag, turned, ...)                                                  \
    template <typename A, typename B>                                                              \
    static DEVICE_INLINE void wgmma(Sums<N> &sums, A a, B b, bool adds) {                          \
        HOPPER_ASM("{ .reg .pred adds; setp.ne.u32 adds, " flag ", 0;\n"                           \
                   "wgmma.mma_async.sync.aligned.m64n" #N "k16.f32.bf16.bf16 "                     \
                   "{" SUMS_##N "}, " tiles ", adds, 1, 1, " turned "; }"                          \
                   : __VA_ARGS__                                                                   \
                   : "l"((unsigned long long)a), "l"((unsigned long long)b), "r"((unsigned)adds),  \
                     "n"((int)std::is_enum<A>::value), "n"((int)std::is_enum<B>::value));          \
    }
DEFINE_WGMMA(32, "%16, %17", "%18", "%19, %20", FOUR_PIECES(sums.pieces, 0))
DEFINE_WGMMA(64, "%32, %33", "%34", "%35, %36", EIGHT_PIECES(sums.pieces, 0))
DEFINE_WGMMA(128, "%64, %65", "%66", "%67, %68", EIGHT_PIECES(sums.pieces, 0),
             EIGHT_PIECES(sums.pieces, 8))
DEFINE_WGMMA(160, "%80, %81", "%82", "%83, %84", EIGHT_PIECES(sums.pieces, 0),
             EIGHT_PIECES(sums.pieces, 8), FOUR_PIECES(sums.pieces, 16))
DEFINE_WGMMA(192, "%96, %97", "%98", "%99, %100", EIGHT_PIECES(sums.pieces, 0),
             EIGHT_PIECES(sums.pieces, 8), EIGHT_PIECES(sums.pieces, 16))
DEFINE_WGMMA(256, "%128, %129", "%130", "%131, %132", EIGHT_PIECES(sums.pieces, 0),
             EIGHT_PIECES(sums.pieces, 8), EIGHT_PIECES(sums.pieces, 16),
             EIGHT_PIECES(sums.pieces, 24))

// ---- sums += A B, with A in registers, and a tile whose rows run along n

static DEVICE_INLINE void wgmma(Sums<64> &sums, const Fragment &a, unsigned long long b) {
    HOPPER_ASM("wgmma.mma_async.sync.aligned.m64n64k16.f32.bf16.bf16 "
               "{" SUMS_64 "}, {%32, %33, %34, %35}, %36, 1, 1, 1, 1;"
               : EIGHT_PIECES(sums.pieces, 0)
               : "r"(a.pairs[0]), "r"(a.pairs[1]), "r"(a.pairs[2]), "r"(a.pairs[3]), "l"(b));
}

static DEVICE_INLINE void wgmma(Sums<128> &sums, const Fragment &a, unsigned long long b) {
    HOPPER_ASM("wgmma.mma_async.sync.aligned.m64n128k16.f32.bf16.bf16 "
               "{" SUMS_128 "}, {%64, %65, %66, %67}, %68, 1, 1, 1, 1;"
               : EIGHT_PIECES(sums.pieces, 0), EIGHT_PIECES(sums.pieces, 8)
               : "r"(a.pairs[0]), "r"(a.pairs[1]), "r"(a.pairs[2]), "r"(a.pairs[3]), "l"(b));
}

#undef SUMS_32
#undef SUMS_64
#undef SUMS_128
#undef SUMS_160
#undef SUMS_192
#undef SUMS_256
#undef DEFINE_WGMMA
#undef ONE_PIECE
#undef FOUR_PIECES
#undef EIGHT_PIECES

// ---- Starting and waiting

// No instruction. The compiler does not know that wgmma goes on writing after it has started, and
// this keeps it from moving any use of the sums across this point.
template <int COLUMNS> static DEVICE_INLINE void pin(Sums<COLUMNS> &sums) {
#pragma unroll
    for (int i = 0; i < COLUMNS / 2; i++)
        HOPPER_ASM("" : "+f"(sums.pieces[i / 4][i % 4])::"memory");
}

// Hands the registers over to the tensor cores.
static DEVICE_INLINE void wgmma_begin() {
    HOPPER_ASM("wgmma.fence.sync.aligned;" ::: "memory");
}

// Makes a group of the products since the last group.
static DEVICE_INLINE void wgmma_commit() {
    HOPPER_ASM("wgmma.commit_group.sync.aligned;" ::: "memory");
}

// Waits for all groups but the newest few. Until then their tiles and sums are still in use.
template <int UNFINISHED> static DEVICE_INLINE void wgmma_wait() {
    HOPPER_ASM("wgmma.wait_group.sync.aligned %0;" ::"n"(UNFINISHED) : "memory");
}

// ---- Registers, which a warpgroup that only copies can pass to those that multiply

template <int EACH> static DEVICE_INLINE void shrink_registers_to() {
    HOPPER_ASM("setmaxnreg.dec.sync.aligned.u32 %0;" ::"n"(EACH));
}

template <int EACH> static DEVICE_INLINE void grow_registers_to() {
    HOPPER_ASM("setmaxnreg.inc.sync.aligned.u32 %0;" ::"n"(EACH));
}

// ---- stmatrix: the reverse of load_a

template <typename Tile>
static DEVICE_INLINE void store_fragment(Tile &tile, int row, int column, Fragment f) {
    HOPPER_ASM(
        "stmatrix.sync.aligned.m8n8.x4.shared.b16 [%0], {%1, %2, %3, %4};" ::"r"(
            shared_address(tile.at(row + lane_index() % 16, column + lane_index() / 16 * 8))),
        "r"(f.pairs[0]), "r"(f.pairs[1]), "r"(f.pairs[2]), "r"(f.pairs[3])
        : "memory");
}

#pragma GCC diagnostic pop
