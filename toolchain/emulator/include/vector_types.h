// char1 to double4 with their make_ functions, and dim3. Sizes and alignments are CUDA's.
#ifndef EMU_VECTOR_TYPES_H
#define EMU_VECTOR_TYPES_H

#define __VECTOR_TYPES_H__ // the toolkit's guard

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define EMU_VECTORS(name, T)                                                                       \
    typedef struct name##1 {                                                                       \
        T x;                                                                                       \
    }                                                                                              \
    name##1;                                                                                       \
    typedef struct __attribute__((aligned(2 * sizeof(T)))) name##2 {                               \
        T x, y;                                                                                    \
    }                                                                                              \
    name##2;                                                                                       \
    typedef struct name##3 {                                                                       \
        T x, y, z;                                                                                 \
    }                                                                                              \
    name##3;                                                                                       \
    typedef struct __attribute__((aligned(sizeof(T) < 4 ? 4 * sizeof(T) : 16))) name##4 {          \
        T x, y, z, w;                                                                              \
    }                                                                                              \
    name##4;                                                                                       \
    static inline name##1 make_##name##1(T x) {                                                    \
        name##1 v = {x};                                                                           \
        return v;                                                                                  \
    }                                                                                              \
    static inline name##2 make_##name##2(T x, T y) {                                               \
        name##2 v = {x, y};                                                                        \
        return v;                                                                                  \
    }                                                                                              \
    static inline name##3 make_##name##3(T x, T y, T z) {                                          \
        name##3 v = {x, y, z};                                                                     \
        return v;                                                                                  \
    }                                                                                              \
    static inline name##4 make_##name##4(T x, T y, T z, T w) {                                     \
        name##4 v = {x, y, z, w};                                                                  \
        return v;                                                                                  \
    }

// CUDA 13 names the alignment of the widest ones, as in double4_32a.
#define EMU_ALIGNED_VECTOR(name, T, bytes)                                                         \
    typedef struct __attribute__((aligned(bytes))) name##4_##bytes##a {                            \
        T x, y, z, w;                                                                              \
    }                                                                                              \
    name##4_##bytes##a;                                                                            \
    static inline name##4_##bytes##a make_##name##4_##bytes##a(T x, T y, T z, T w) {               \
        name##4_##bytes##a v = {x, y, z, w};                                                       \
        return v;                                                                                  \
    }
#define EMU_WIDE_VECTORS(name, T)                                                                  \
    EMU_VECTORS(name, T) EMU_ALIGNED_VECTOR(name, T, 16) EMU_ALIGNED_VECTOR(name, T, 32)
// NOLINTEND(bugprone-macro-parentheses)

EMU_VECTORS(char, signed char)
EMU_VECTORS(uchar, unsigned char)
EMU_VECTORS(short, short)
EMU_VECTORS(ushort, unsigned short)
EMU_VECTORS(int, int)
EMU_VECTORS(uint, unsigned)
EMU_WIDE_VECTORS(long, long)
EMU_WIDE_VECTORS(ulong, unsigned long)
EMU_WIDE_VECTORS(longlong, long long)
EMU_WIDE_VECTORS(ulonglong, unsigned long long)
EMU_VECTORS(float, float)
EMU_WIDE_VECTORS(double, double)
#undef EMU_VECTORS
#undef EMU_ALIGNED_VECTOR
#undef EMU_WIDE_VECTORS

typedef struct dim3 {
    unsigned x, y, z;
#ifdef __cplusplus
    constexpr dim3(unsigned vx = 1, unsigned vy = 1, unsigned vz = 1) : x(vx), y(vy), z(vz) {}
    constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
    constexpr operator uint3() const {
        return uint3{x, y, z};
    }
#endif
} dim3;

#endif
