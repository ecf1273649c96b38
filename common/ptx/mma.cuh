// One warp's tensor-core instructions, from sm_80 on: mma.sync, ldmatrix and cp.async.
//
// A fragment is a small matrix that is spread over a warp's registers. All fragments are made of
// 8 x 8 squares, and in each square every lane holds two neighbours:
//
//            column  0  1   2  3   4  5   6  7
//     row 0   lane    0      1      2      3
//     row 1           4      5      6      7          row    = lane / 4
//     ...                                             column = lane % 4 * 2, and the next
//     row 7          28     29     30     31
#pragma once

#include "tile.cuh"

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter" // where an instruction is a trap

// 16 x 16 bfloat16s. Each register holds this lane's pair of one square.
//
//     as A:   k 0-7  8-15          as two Bs:   k 0-7  8-15
//     m 0-7    [0]   [2]               n 0-7     [0]   [1]
//       8-15   [1]   [3]                 8-15    [2]   [3]
struct Fragment {
    unsigned pairs[4];
};

// 16 x COLUMNS floats, in pieces of 16 x 8.
//
//                 piece 0      piece 1
//     m 0-7     [0][0] [0][1]  [1][0] [1][1]  ...
//       8-15    [0][2] [0][3]  [1][2] [1][3]
template <int COLUMNS> struct Sums { float pieces[COLUMNS / 8][4]; };

static DEVICE_INLINE unsigned lane_index() {
    return threadIdx.x % 32;
}

// Where this lane's pieces[piece][i] lies among the sums.
static DEVICE_INLINE int row_of_sum(int i) {
    return (int)lane_index() / 4 + i / 2 * 8;
}
static DEVICE_INLINE int column_of_sum(int piece, int i) {
    return piece * 8 + (int)lane_index() % 4 * 2 + i % 2;
}

// A fragment keeps each pair as its 32 bits.
static DEVICE_INLINE unsigned bits_of(__nv_bfloat162 pair) {
    return *reinterpret_cast<const unsigned *>(&pair);
}

static DEVICE_INLINE __nv_bfloat162 pair_from(unsigned bits) {
    return *reinterpret_cast<const __nv_bfloat162 *>(&bits);
}

static DEVICE_INLINE unsigned pair_of(float first, float second) {
    return bits_of(__floats2bfloat162_rn(first, second));
}

// 16 columns of sums, rounded. They are already in the lanes where an A needs them.
template <int COLUMNS>
static DEVICE_INLINE Fragment fragment_of(const Sums<COLUMNS> &sums, int column) {
    const float *left = sums.pieces[column / 8], *right = sums.pieces[column / 8 + 1];
    return {{pair_of(left[0], left[1]), pair_of(left[2], left[3]), pair_of(right[0], right[1]),
             pair_of(right[2], right[3])}};
}

// ---- mma.sync: (16 x 8 sums) += (16 x 16 of A) (8 x 16 of B)'

static DEVICE_INLINE void mma_sync(float (&sums)[4], Fragment a, unsigned b0, unsigned b1) {
    AMPERE_ASM("mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 "
               "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
               : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
               : "r"(a.pairs[0]), "r"(a.pairs[1]), "r"(a.pairs[2]), "r"(a.pairs[3]), "r"(b0),
                 "r"(b1));
}

// Adds A B' to the 16 columns of sums from `column` on.
template <int COLUMNS>
static DEVICE_INLINE void multiply_add(Sums<COLUMNS> &sums, int column, Fragment a, Fragment b) {
    mma_sync(sums.pieces[column / 8], a, b.pairs[0], b.pairs[1]);
    mma_sync(sums.pieces[column / 8 + 1], a, b.pairs[2], b.pairs[3]);
}

// ---- ldmatrix: four squares, from shared memory to a fragment
// Each lane points at one row of 8 values: lanes 0-7 at the rows of square [0], 8-15 of [1], ...

static DEVICE_INLINE Fragment ldmatrix(const bf16 *row) {
    Fragment f = {};
    AMPERE_ASM("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(f.pairs[0]), "=r"(f.pairs[1]), "=r"(f.pairs[2]), "=r"(f.pairs[3])
               : "r"(shared_address(row))
               : "memory");
    return f;
}

// The same, but it turns each square's rows into columns.
static DEVICE_INLINE Fragment ldmatrix_transposed(const bf16 *row) {
    Fragment f = {};
    AMPERE_ASM("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(f.pairs[0]), "=r"(f.pairs[1]), "=r"(f.pairs[2]), "=r"(f.pairs[3])
               : "r"(shared_address(row))
               : "memory");
    return f;
}

template <typename Tile> static DEVICE_INLINE Fragment load_a(Tile &a, int m, int k) {
    return ldmatrix(a.at(m + lane_index() % 16, k + lane_index() / 16 * 8));
}

template <typename Tile> static DEVICE_INLINE Fragment load_b(Tile &b, int n, int k) {
    const unsigned lane = lane_index();
    return ldmatrix(b.at(n + lane / 16 * 8 + lane % 8, k + lane / 8 % 2 * 8));
}

// For a tile whose rows run along n, and not along k.
template <typename Tile> static DEVICE_INLINE Fragment load_b_transposed(Tile &b, int n, int k) {
    return ldmatrix_transposed(b.at(k + lane_index() % 16, n + lane_index() / 16 * 8));
}

// ---- cp.async: from global to shared memory, while the thread goes on

// Copies a chunk, or writes zeros if it does not exist.
static DEVICE_INLINE void cp_async(bf16 *to, const bf16 *from, bool exists) {
    AMPERE_ASM("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(shared_address(to)), "l"(from),
               "r"(exists ? 16 : 0)
               : "memory");
}

// Makes a group of this thread's copies since the last group.
static DEVICE_INLINE void cp_async_commit() {
    AMPERE_ASM("cp.async.commit_group;" ::: "memory");
}

// Waits for all of this thread's groups but the newest few.
template <int UNFINISHED> static DEVICE_INLINE void cp_async_wait() {
    AMPERE_ASM("cp.async.wait_group %0;" ::"n"(UNFINISHED) : "memory");
}

// The block starts to fill a tile from `corner`, where a matrix has so many rows and columns left.
// The work can be cut into parts, to be spread between other instructions.
template <int THREADS, int ROWS, int COLUMNS>
static DEVICE_INLINE void start_copy(Tile<ROWS, COLUMNS> &tile, const bf16 *corner, unsigned pitch,
                                     int rows, int columns, int part = 0, int parts = 1) {
    const int across = COLUMNS / CHUNK, down = THREADS / across;
    static_assert(down % 8 == 0, "so that all of a thread's rows have the same swizzle");
    const int top = threadIdx.x / across, column = threadIdx.x % across * CHUNK;
    const int rows_here = column < columns ? rows - top : 0;
    const bf16 *from = corner + (size_t)top * pitch + column;
#pragma unroll
    for (int row = part * ROWS / parts; row < (part + 1) * ROWS / parts; row += down)
        cp_async(tile.at(top, column) + row * PANEL, from + (size_t)row * pitch, row < rows_here);
}

// ---- From sums to global memory

// A square's row is 16 bytes, and memory is written in sectors of 32. So neighbouring lanes swap a
// pair, and each stores four values: the even lanes of the left square, and the odd of the right.
static DEVICE_INLINE void store_whole(Fragment f, bf16 *corner, size_t pitch) {
    const bool is_odd = lane_index() % 2;
#pragma unroll
    for (int half = 0; half < 2; half++) {
        const unsigned left = f.pairs[half], right = f.pairs[2 + half];
        const unsigned other = __shfl_xor_sync(~0u, is_odd ? left : right, 1);
        bf16 *to =
            &corner[row_of_sum(2 * half) * pitch + (is_odd ? 8 : 0) + lane_index() % 4 / 2 * 4];
        *reinterpret_cast<uint2 *>(to) =
            is_odd ? make_uint2(other, right) : make_uint2(left, other);
    }
}

// A warp stores its sums at `corner`, where a matrix has so many rows and columns left.
template <int COLUMNS>
static DEVICE_INLINE void store_sums(const Sums<COLUMNS> &sums, bf16 *corner, size_t pitch,
                                     int rows, int columns) {
    if (rows >= 16 && columns >= COLUMNS && pitch % 4 == 0) {
#pragma unroll
        for (int left = 0; left < COLUMNS; left += 16)
            store_whole(fragment_of(sums, left), corner + left, pitch);
        return;
    }
#pragma unroll
    for (int left = 0; left < COLUMNS; left += 16) {
        if (rows <= 0 || left >= columns) return;
        if (rows >= 16 && left + 16 <= columns && pitch % 4 == 0) {
            store_whole(fragment_of(sums, left), corner + left, pitch);
            continue;
        }
#pragma unroll
        for (int i = left / 2; i < left / 2 + 8; i++) {
            const int row = row_of_sum(i % 4), column = column_of_sum(i / 4, i % 4);
            if (row < rows && column < columns)
                corner[row * pitch + column] = __float2bfloat16(sums.pieces[i / 4][i % 4]);
        }
    }
}

#pragma GCC diagnostic pop
