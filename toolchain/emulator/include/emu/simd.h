// Intrinsics that treat a word as four bytes, two halves or one whole.
#ifndef EMU_SIMD_H
#define EMU_SIMD_H

#include "../vector_types.h"

namespace emu {

// Part i of a word, where T is a part's type. A long holds any sum or difference of them.
template <class T> long part(unsigned word, unsigned i) {
    return (T)(word >> 8 * sizeof(T) * i);
}
template <class T> unsigned placed(long value, unsigned i) {
    return ((unsigned)value & ~0u >> (32 - 8 * sizeof(T))) << 8 * sizeof(T) * i;
}
template <class T> long clamped(long value) {
    const bool is_signed = T(-1) < 0;
    const long most = ~0u >> (32 - 8 * sizeof(T) + is_signed), least = is_signed ? ~most : 0;
    return value < least ? least : value > most ? most : value;
}
inline long greater(long a, long b) {
    return a > b ? a : b;
}
inline long lesser(long a, long b) {
    return a < b ? a : b;
}

} // namespace emu

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and lists
// Sums `result` over the parts, in which a, b and c are those of the arguments.
#define EMU_PARTS(Word, name, Type, parameters, A, B, C, result)                                   \
    inline Word name parameters {                                                                  \
        typedef Type T;                                                                            \
        unsigned word = 0;                                                                         \
        for (unsigned i = 0; i < 4 / sizeof(T); i++) {                                             \
            [[gnu::unused]] const long a = emu::part<T>(A, i), b = emu::part<T>(B, i),             \
                                       c = emu::part<T>(C, i);                                     \
            word += result;                                                                        \
        }                                                                                          \
        return word;                                                                               \
    }
#define EMU_OF_1(name, T, result) EMU_PARTS(unsigned, name, T, (unsigned x), x, 0, 0, result)
#define EMU_OF_2(name, T, result)                                                                  \
    EMU_PARTS(unsigned, name, T, (unsigned x, unsigned y), x, y, 0, result)
#define EMU_SUMMED(OF, name, sign, result)                                                         \
    OF(name##2, sign short, result) OF(name##4, sign char, result)
#define EMU_EACH(OF, name, sign, result) EMU_SUMMED(OF, name, sign, emu::placed<T>(result, i))
#define EMU_EITHER_SIGN(name, result)                                                              \
    EMU_EACH(EMU_OF_2, name##s, signed, result) EMU_EACH(EMU_OF_2, name##u, unsigned, result)
#define EMU_ORDER(name, order)                                                                     \
    EMU_EITHER_SIGN(__vcmp##name, -(a order b)) EMU_EITHER_SIGN(__vset##name, a order b)

EMU_EACH(EMU_OF_1, __vabs, signed, labs(a))
EMU_EACH(EMU_OF_1, __vabsss, signed, emu::clamped<T>(labs(a)))
EMU_EACH(EMU_OF_1, __vneg, signed, -a)
EMU_EACH(EMU_OF_1, __vnegss, signed, emu::clamped<T>(-a))
EMU_EACH(EMU_OF_2, __vadd, signed, a + b)
EMU_EACH(EMU_OF_2, __vaddss, signed, emu::clamped<T>(a + b))
EMU_EACH(EMU_OF_2, __vaddus, unsigned, emu::clamped<T>(a + b))
EMU_EACH(EMU_OF_2, __vsub, signed, a - b)
EMU_EACH(EMU_OF_2, __vsubss, signed, emu::clamped<T>(a - b))
EMU_EACH(EMU_OF_2, __vsubus, unsigned, emu::clamped<T>(a - b))
EMU_EACH(EMU_OF_2, __vhaddu, unsigned, (a + b) / 2)
EMU_EACH(EMU_OF_2, __vcmpeq, signed, -(a == b))
EMU_EACH(EMU_OF_2, __vcmpne, signed, -(a != b))
EMU_EACH(EMU_OF_2, __vseteq, signed, a == b)
EMU_EACH(EMU_OF_2, __vsetne, signed, a != b)
EMU_SUMMED(EMU_OF_2, __vsads, signed, labs(a - b))
EMU_SUMMED(EMU_OF_2, __vsadu, unsigned, labs(a - b))
EMU_EITHER_SIGN(__vabsdiff, labs(a - b))
EMU_EITHER_SIGN(__vavg, (a + b + (a + b < 0 ? -1 : 1)) / 2)
EMU_EITHER_SIGN(__vmax, emu::greater(a, b))
EMU_EITHER_SIGN(__vmin, emu::lesser(a, b))
EMU_ORDER(ge, >=)
EMU_ORDER(gt, >)
EMU_ORDER(le, <=)
EMU_ORDER(lt, <)

// ---- DPX, for dynamic programming. With relu, no result is below 0

#define EMU_OF_3(Word, name, Type, result)                                                         \
    EMU_PARTS(Word, name, Type, (Word x, Word y, Word z), x, y, z, emu::placed<T>(result, i))
#define EMU_IN_EACH_TYPE(name, result)                                                             \
    EMU_OF_3(int, name##_s32, int, result)                                                         \
    EMU_OF_3(int, name##_s32_relu, int, emu::greater(result, 0))                                   \
    EMU_OF_3(unsigned, name##_u32, unsigned, result)                                               \
    EMU_OF_3(unsigned, name##_s16x2, short, result)                                                \
    EMU_OF_3(unsigned, name##_s16x2_relu, short, emu::greater(result, 0))                          \
    EMU_OF_3(unsigned, name##_u16x2, unsigned short, result)
// These also tell whether each part came from the first argument.
#define EMU_TELLING_1(Word, name, pick)                                                            \
    inline Word name(Word a, Word b, bool *is_first) {                                             \
        return (*is_first = pick(a, b) == a) ? a : b;                                              \
    }
#define EMU_TELLING_2(name, Type, pick)                                                            \
    EMU_PARTS(unsigned, name, Type, (unsigned x, unsigned y, bool *high, bool *low), x, y, 0,      \
              emu::placed<T>((*(i ? high : low) = pick(a, b) == a) ? a : b, i))
#define EMU_DPX(name, pick)                                                                        \
    EMU_IN_EACH_TYPE(__vi##name##3, pick(pick(a, b), c))                                           \
    EMU_IN_EACH_TYPE(__viadd##name, pick((T)(a + b), c))                                           \
    EMU_OF_2(__vi##name##_s16x2_relu, short, emu::placed<T>(emu::greater(pick(a, b), 0), i))       \
    EMU_PARTS(int, __vi##name##_s32_relu, int, (int x, int y), x, y, 0,                            \
              emu::greater(pick(a, b), 0))                                                         \
    EMU_TELLING_1(int, __vib##name##_s32, pick)                                                    \
    EMU_TELLING_1(unsigned, __vib##name##_u32, pick)                                               \
    EMU_TELLING_2(__vib##name##_s16x2, short, pick)                                                \
    EMU_TELLING_2(__vib##name##_u16x2, unsigned short, pick)
EMU_DPX(max, emu::greater)
EMU_DPX(min, emu::lesser)

// ---- Dot products

#define EMU_DOT(name, sign, Type, Parts, Bytes, first)                                             \
    inline sign name(sign x, sign y, sign sum) {                                                   \
        for (unsigned i = 0; i < 4 / sizeof(Type); i++)                                            \
            sum = (sign)(sum + emu::part<sign Type>(x, i) * emu::part<sign char>(y, first + i));   \
        return sum;                                                                                \
    }                                                                                              \
    inline sign name(Parts x, Bytes y, sign sum) {                                                 \
        return name(*(sign *)&x, *(sign *)&y, sum);                                                \
    }
EMU_DOT(__dp4a, signed, char, char4, char4, 0)
EMU_DOT(__dp4a, unsigned, char, uchar4, uchar4, 0)
EMU_DOT(__dp2a_lo, signed, short, short2, char4, 0)
EMU_DOT(__dp2a_lo, unsigned, short, ushort2, uchar4, 0)
EMU_DOT(__dp2a_hi, signed, short, short2, char4, 2)
EMU_DOT(__dp2a_hi, unsigned, short, ushort2, uchar4, 2)
// NOLINTEND(bugprone-macro-parentheses)

#endif
