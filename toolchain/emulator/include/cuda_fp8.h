// The 8-bit floats. They only hold values: arithmetic is done after converting them.
#ifndef EMU__CUDA_FP8_H
#define EMU__CUDA_FP8_H

#include "cuda_bf16.h"
#include "cuda_fp16.h"
#include "emu/core.h"

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned __nv_fp8x4_storage_t;
typedef enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE } __nv_saturation_t;
typedef enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 } __nv_fp8_interpretation_t;

#define EMU_HOW __nv_saturation_t limit, __nv_fp8_interpretation_t kind
inline __nv_fp8_storage_t __nv_cvt_double_to_fp8(double x, EMU_HOW) {
    EMU_PRICED(plain);
    const __nv_fp8_storage_t bits = emu_to_fp8(x, kind == __NV_E4M3, limit == __NV_SATFINITE);
#ifdef __CUDACC__
    if (emu_this_pass == EMU_INSTRUMENTED_PASS)
        emu_made_fp8(x, emu_from_fp8(bits, kind == __NV_E4M3));
#endif
    return bits;
}
inline __nv_fp8_storage_t __nv_cvt_float_to_fp8(float x, EMU_HOW) {
    return __nv_cvt_double_to_fp8(x, limit, kind);
}
inline __nv_fp8_storage_t __nv_cvt_halfraw_to_fp8(__half_raw x, EMU_HOW) {
    return __nv_cvt_double_to_fp8(__half(x).wide(), limit, kind);
}
inline __nv_fp8_storage_t __nv_cvt_bfloat16raw_to_fp8(__nv_bfloat16_raw x, EMU_HOW) {
    return __nv_cvt_double_to_fp8(__nv_bfloat16(x).wide(), limit, kind);
}
inline __nv_fp8x2_storage_t __nv_cvt_float2_to_fp8x2(float2 pair, EMU_HOW) {
    return (__nv_fp8x2_storage_t)(__nv_cvt_float_to_fp8(pair.x, limit, kind) |
                                  __nv_cvt_float_to_fp8(pair.y, limit, kind) << 8);
}
inline __nv_fp8x2_storage_t __nv_cvt_halfraw2_to_fp8x2(__half2_raw pair, EMU_HOW) {
    return __nv_cvt_float2_to_fp8x2(__half22float2(pair), limit, kind);
}
inline __nv_fp8x2_storage_t __nv_cvt_bfloat16raw2_to_fp8x2(__nv_bfloat162_raw pair, EMU_HOW) {
    return __nv_cvt_float2_to_fp8x2(__bfloat1622float2(pair), limit, kind);
}
#undef EMU_HOW

inline __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t x, __nv_fp8_interpretation_t kind) {
    EMU_PRICED(plain);
    return __half::of(emu_from_fp8(x, kind == __NV_E4M3));
}
inline __half2_raw __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t pair,
                                              __nv_fp8_interpretation_t kind) {
    return {__nv_cvt_fp8_to_halfraw((__nv_fp8_storage_t)pair, kind).x,
            __nv_cvt_fp8_to_halfraw((__nv_fp8_storage_t)(pair >> 8), kind).x};
}

namespace emu {

// A value that is too large becomes the largest finite one.
template <__nv_fp8_interpretation_t KIND> struct Fp8 {
    __nv_fp8_storage_t __x;
    Fp8() = default;
    template <class T, class = decltype(widened(std::declval<T>()))>
    EMU_METHOD explicit Fp8(T value)
        : __x(__nv_cvt_double_to_fp8(widened(value), __NV_SATFINITE, KIND)) {}
    EMU_METHOD explicit operator float() const {
        return emu_from_fp8(__x, KIND == __NV_E4M3);
    }
    EMU_METHOD explicit operator double() const {
        return (float)*this;
    }
    EMU_METHOD explicit operator __half() const {
        return __half::of((float)*this);
    }
    EMU_METHOD explicit operator __nv_bfloat16() const {
        return __nv_bfloat16::of((float)*this);
    }
    template <class T, class = typename std::enable_if<std::is_integral<T>::value>::type>
    EMU_METHOD explicit operator T() const {
        return std::is_same<T, bool>::value ? (T)(float)*this : saturated<T>(trunc((float)*this));
    }
};

template <__nv_fp8_interpretation_t KIND> struct Fp8x2 {
    __nv_fp8x2_storage_t __x;
    Fp8x2() = default;
    EMU_METHOD explicit Fp8x2(float2 pair)
        : __x(__nv_cvt_float2_to_fp8x2(pair, __NV_SATFINITE, KIND)) {}
    template <class Two, class = decltype(Two::of(0).x)>
    EMU_METHOD explicit Fp8x2(Two pair) : Fp8x2(float2{pair.x.wide(), pair.y.wide()}) {}
    EMU_METHOD explicit operator __half2() const {
        return __nv_cvt_fp8x2_to_halfraw2(__x, KIND);
    }
    EMU_METHOD explicit operator float2() const {
        return __half22float2(__nv_cvt_fp8x2_to_halfraw2(__x, KIND));
    }
};

template <__nv_fp8_interpretation_t KIND> struct Fp8x4 {
    __nv_fp8x4_storage_t __x;
    Fp8x4() = default;
    template <class Two>
    EMU_METHOD explicit Fp8x4(Two low, Two high)
        : __x(Fp8x2<KIND>(low).__x | (unsigned)Fp8x2<KIND>(high).__x << 16) {}
    EMU_METHOD explicit Fp8x4(float4 four)
        : Fp8x4(float2{four.x, four.y}, float2{four.z, four.w}) {}
    EMU_METHOD explicit operator float4() const {
        return {part(0), part(1), part(2), part(3)};
    }

  private:
    EMU_METHOD float part(int i) const {
        return emu_from_fp8((unsigned char)(__x >> 8 * i), KIND == __NV_E4M3);
    }
};

} // namespace emu

typedef emu::Fp8<__NV_E4M3> __nv_fp8_e4m3;
typedef emu::Fp8<__NV_E5M2> __nv_fp8_e5m2;
typedef emu::Fp8x2<__NV_E4M3> __nv_fp8x2_e4m3;
typedef emu::Fp8x2<__NV_E5M2> __nv_fp8x2_e5m2;
typedef emu::Fp8x4<__NV_E4M3> __nv_fp8x4_e4m3;
typedef emu::Fp8x4<__NV_E5M2> __nv_fp8x4_e5m2;

#endif
