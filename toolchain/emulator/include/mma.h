// Tensor cores. As on a GPU, a fragment is one lane's share of a tile, in an order that programs
// must not rely on. Here a lane has every 32nd element.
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

    // Where in memory this lane's element i is.
    static size_t offset(int i, unsigned stride, bool memory_by_columns) {
        const size_t n = i % distinct * 32 + emu::lane(), row = by_columns ? n % rows : n / columns,
                     column = by_columns ? n / rows : n % columns;
        return memory_by_columns ? column * stride + row : row * stride + column;
    }

    // Adds this lane's share to a tile that the warp has in common, in rows.
    EMU_UNCHECKED void spread(double *tile) const {
        for (int i = 0; i < distinct; i++)
            tile[offset(i, columns, false)] =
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
    for (int i = 0; i < tile.num_elements; i++)
        tile.x[i] = memory[tile.offset(i, stride, layout == mem_col_major)];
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
    for (int i = 0; i < tile.num_elements; i++)
        memory[tile.offset(i, stride, layout == mem_col_major)] = tile.x[i];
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
    for (int i = 0; i < D::num_elements; i++) {
        const size_t n = D::offset(i, D::columns, false);
        double sum = emu::widened(c.x[i]);
        for (int k = 0; k < A::columns; k++)
            sum += left[n / D::columns * A::columns + k] * right[k * D::columns + n % D::columns];
        emu::narrow(d.x[i], sum);
    }
    __ballot_sync(~0u, 1, file, line);
}

} // namespace wmma
} // namespace nvcuda

#endif
