// Tensor cores. As on a GPU, a fragment is one lane's share of a tile, in an order that programs
// must not rely on. Here it is that of mma.sync, so that its loads meet the banks that a GPU's do.
#ifndef EMU__MMA_H
#define EMU__MMA_H

#include "cuda_bf16.h"

namespace nvcuda {
namespace wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}

inline float __float_to_tf32(float x) {
    return __uint_as_float((__float_as_uint(x) + 0x1000) & ~0x1FFFu);
}

constexpr int side(bool is_summed_over, int outer, int inner) {
    return is_summed_over ? inner : outer;
}

template <class Use, int M, int N, int K, class T, class Layout = void> struct fragment {
    static const bool is_tf32 = std::is_same<T, precision::tf32>::value,
                      by_columns = std::is_same<Layout, col_major>::value;
    static const int rows = side(std::is_same<Use, matrix_b>::value, M, K),
                     columns = side(std::is_same<Use, matrix_a>::value, N, K);
    // A GPU gives each lane 16 halves of an operand, whatever its shape, and so repeats some.
    static const int distinct = rows * columns / 32;
    enum {
        num_elements =
            std::is_same<T, half>::value && !std::is_same<Use, accumulator>::value ? 16 : distinct,
        num_storage_elements = num_elements
    };
    typedef typename std::conditional<is_tf32, float, T>::type element_type, storage_element_type;
    typedef void emu_holds_numbers;
    element_type x[num_elements];

    // A lane moves its share in pieces. A line is a row, or a column if the tile is by columns.
    static const int piece = std::is_same<Use, accumulator>::value ? 2
                             : sizeof(element_type) < 4            ? 4 / (int)sizeof(element_type)
                                                                   : 1;
    static const int lines = by_columns ? columns : rows,
                     pieces_in_line = rows * columns / lines / piece;
    static const int lanes_across = lines < 8            ? 32 / lines
                                    : pieces_in_line < 4 ? pieces_in_line
                                                         : 4,
                     lanes_down = 32 / lanes_across;
    // It is aligned as an element is, so that only check_tile speaks of alignment.
    static const size_t piece_bytes = piece * sizeof(element_type);
    typedef
        typename std::conditional<piece_bytes == 4, unsigned,
                                  typename std::conditional<piece_bytes == 8, unsigned long long,
                                                            unsigned __int128>::type>::type Bits;
    typedef Bits Piece __attribute__((aligned(sizeof(element_type)), may_alias));

    // Where in memory this lane's element i is.
    EMU_UNCHECKED EMU_METHOD static size_t offset(unsigned lane, int i, size_t stride,
                                                  bool memory_by_columns) {
        const size_t line = i / piece % (lines / lanes_down) * lanes_down + lane / lanes_across,
                     along =
                         (i / piece / (lines / lanes_down) * lanes_across + lane % lanes_across) *
                             piece +
                         i % piece;
        return memory_by_columns == by_columns ? line * stride + along : along * stride + line;
    }

    // Adds this lane's share to a tile that the warp has in common, in rows.
    EMU_UNCHECKED void spread(double *tile) const {
        const unsigned lane = emu::lane();
        for (int i = 0; i < distinct; i++)
            tile[offset(lane, i, columns, false)] =
                is_tf32
                    ? (double)__uint_as_float(__float_as_uint((float)emu::widened(x[i])) & ~0x1FFFu)
                    : emu::widened(x[i]);
    }
};

template <class Fragment, class T> EMU_INLINE void fill_fragment(Fragment &tile, T value) {
    for (auto &element : tile.x)
        element = value;
}

// Tiles of bytes that lie side by side are only 16 bytes apart.
template <class T> EMU_INLINE void check_tile(const T *memory, unsigned stride) {
    if (emu_this_pass == EMU_INSTRUMENTED_PASS)
        emu_check_tile(memory, stride * sizeof(T), sizeof(T) == 1 ? 16 : 32);
}

template <class Fragment>
EMU_INLINE void
load_matrix_sync(Fragment &tile, const typename Fragment::element_type *memory, unsigned stride,
                 layout_t layout = Fragment::by_columns ? mem_col_major : mem_row_major) {
    check_tile(memory, stride);
    typedef typename Fragment::Piece Piece;
    const unsigned lane = emu::lane();
    const bool is_across = (layout == mem_col_major) != Fragment::by_columns;
    for (int i = 0; i < tile.distinct; i += is_across ? 1 : tile.piece) {
        const auto *from = memory + tile.offset(lane, i, stride, layout == mem_col_major);
        if (is_across)
            tile.x[i] = *from;
        else
            *(Piece *)&tile.x[i] = *(const Piece *)from;
    }
    for (int i = tile.distinct; i < tile.num_elements; i++)
        tile.x[i] = tile.x[i - tile.distinct];
}

// Every lane holds a part of each fragment, so none may be absent.
inline void meet_whole_warp(EmuWarpOperation operation, EmuSite site) {
    if ((unsigned)emu::warp_operation(operation, ~0u, 1, 0, site) != ~0u)
        emu_require_whole_warp(site);
}

// The warp has met by the time that it returns.
template <class Fragment>
EMU_INLINE void store_matrix_sync(typename Fragment::element_type *memory, const Fragment &tile,
                                  unsigned stride, layout_t layout, EMU_HERE) {
    check_tile(memory, stride);
    meet_whole_warp(EMU_SYNC_WARP, {file, line});
    typedef typename Fragment::Piece Piece;
    const unsigned lane = emu::lane();
    const bool is_across = layout == mem_col_major;
    for (int i = 0; i < tile.num_elements; i += is_across ? 1 : tile.piece) {
        auto *to = memory + tile.offset(lane, i, stride, is_across);
        if (is_across)
            *to = tile.x[i];
        else
            *(Piece *)to = *(const Piece *)&tile.x[i];
    }
    __syncwarp(~0u, file, line);
}

template <class D, class A, class B, class C>
EMU_UNCHECKED void mma_sync(D &d, const A &a, const B &b, const C &c, bool = false, EMU_HERE) {
    static __thread double lefts[32][A::rows * A::columns], rights[32][B::rows * B::columns];
    double *left = lefts[emu::thread_number() / 32], *right = rights[emu::thread_number() / 32];
    if (emu_this_pass == EMU_INSTRUMENTED_PASS)
        emu_tiles_multiplied(A::rows * A::columns * B::columns);
    a.spread(left);
    b.spread(right);
    meet_whole_warp(EMU_BALLOT, {file, line});
    const unsigned lane = emu::lane();
    for (int i = 0; i < D::num_elements; i++) {
        const size_t n = D::offset(lane, i, D::columns, false);
        emu::narrow(d.x[i],
                    emu::widened(c.x[i]) + emu_dot(&left[n / D::columns * A::columns],
                                                   &right[n % D::columns], D::columns, A::columns));
    }
    __ballot_sync(~0u, 1, file, line);
}

} // namespace wmma
} // namespace nvcuda

#endif
