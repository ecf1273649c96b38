// The conversions of half and of bfloat16, which have the type's name in theirs.
#ifndef EMU_SMALL_CONVERSIONS_H
#define EMU_SMALL_CONVERSIONS_H

#include "small_floats.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and lists
#define EMU_CONVERT(To, name, parameters, ...)                                                     \
    EMU_INLINE To name parameters {                                                                \
        return __VA_ARGS__;                                                                        \
    }
#define EMU_PRICED_CONVERT(To, name, parameters, ...)                                              \
    EMU_INLINE To name parameters {                                                                \
        EMU_PRICED(plain);                                                                         \
        return __VA_ARGS__;                                                                        \
    }
#define EMU_SMALL_FROM(from, From, name, One, suffix, how)                                         \
    EMU_PRICED_CONVERT(One, __##from##2##name##_##suffix, (From x),                                \
                       emu::RawBits{One::Format::round(emu::sticky(x), emu::how)})
#define EMU_SMALL_WHOLE(whole, Whole, name, One, suffix, how, round)                               \
    EMU_SMALL_FROM(whole, Whole, name, One, suffix, how)                                           \
    EMU_PRICED_CONVERT(Whole, __##name##2##whole##_##suffix, (One x),                              \
                       emu::saturated<Whole>(round(x.wide())))
#define EMU_SMALL_ROUNDED(name, One, suffix, how, round)                                           \
    EMU_SMALL_FROM(float, float, name, One, suffix, how)                                           \
    EMU_SMALL_WHOLE(short, short, name, One, suffix, how, round)                                   \
    EMU_SMALL_WHOLE(ushort, unsigned short, name, One, suffix, how, round)                         \
    EMU_SMALL_WHOLE(int, int, name, One, suffix, how, round)                                       \
    EMU_SMALL_WHOLE(uint, unsigned, name, One, suffix, how, round)                                 \
    EMU_SMALL_WHOLE(ll, long long, name, One, suffix, how, round)                                  \
    EMU_SMALL_WHOLE(ull, unsigned long long, name, One, suffix, how, round)

// clang-format off
#define EMU_SMALL_CONVERSIONS(name, One, Two)                                                      \
    EMU_SMALL_ROUNDED(name, One, rn, NEAREST, rint)                                                \
    EMU_SMALL_ROUNDED(name, One, rz, TO_ZERO, trunc)                                               \
    EMU_SMALL_ROUNDED(name, One, rd, DOWN, floor)                                                  \
    EMU_SMALL_ROUNDED(name, One, ru, UP, ceil)                                                     \
    EMU_PRICED_CONVERT(One, __float2##name, (float x), One::of(x))                                 \
    EMU_PRICED_CONVERT(One, __double2##name, (double x), One::of(x))                               \
    EMU_CONVERT(One, __ushort_as_##name, (unsigned short x), emu::RawBits{x})                      \
    EMU_CONVERT(One, __short_as_##name, (short x), emu::RawBits{(unsigned short)x})                \
    EMU_CONVERT(One, __low2##name, (Two a), a.x)                                                   \
    EMU_CONVERT(One, __high2##name, (Two a), a.y)                                                  \
    EMU_PRICED_CONVERT(float, __##name##2float, (One a), a.wide())                                 \
    EMU_CONVERT(signed char, __##name##2char_rz, (One a), emu::saturated<signed char>(trunc(a.wide()))) \
    EMU_CONVERT(unsigned char, __##name##2uchar_rz, (One a), emu::saturated<unsigned char>(trunc(a.wide()))) \
    EMU_CONVERT(unsigned short, __##name##_as_ushort, (One a), a.__x)                             \
    EMU_CONVERT(short, __##name##_as_short, (One a), (short)a.__x)                                \
    EMU_CONVERT(Two, make_##name##2, (One x, One y), {x, y})                                       \
    EMU_CONVERT(Two, __halves2##name##2, (One x, One y), {x, y})                                   \
    EMU_CONVERT(Two, __##name##2##name##2, (One x), {x, x})                                        \
    EMU_PRICED_CONVERT(Two, __float2##name##2_rn, (float x), Two::of(x))                           \
    EMU_PRICED_CONVERT(Two, __floats2##name##2_rn, (float x, float y), {One::of(x), One::of(y)})   \
    EMU_PRICED_CONVERT(Two, __float22##name##2_rn, (float2 a), {One::of(a.x), One::of(a.y)})       \
    EMU_CONVERT(Two, __low2##name##2, (Two a), {a.x, a.x})                                         \
    EMU_CONVERT(Two, __high2##name##2, (Two a), {a.y, a.y})                                        \
    EMU_CONVERT(Two, __lows2##name##2, (Two a, Two b), {a.x, b.x})                                 \
    EMU_CONVERT(Two, __highs2##name##2, (Two a, Two b), {a.y, b.y})                                \
    EMU_PRICED_CONVERT(float2, __##name##22float2, (Two a), make_float2(a.x.wide(), a.y.wide()))
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

#endif
