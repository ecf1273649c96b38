// The Math API at its edges. An exact function prints a hash of its results for every combination
// of the edge values, or with an argument, the results themselves. The others print their values.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <float.h>
#include <stdio.h>

enum { EDGES = 20, CASES = EDGES * EDGES * EDGES };
typedef unsigned long long Bits;

__constant__ double reals[EDGES];
__constant__ long long wholes[EDGES];
static const double real_edges[EDGES] = {
    0,      -0.0,  1,    -1,     0.5,    -2.5,    3.5,      1 / 3.0,  2051.5,    65519,
    -65520, 60000, 6e-8, -1e-40, 1e-310, FLT_MAX, -DBL_MAX, INFINITY, -INFINITY, NAN};
static const long long whole_edges[EDGES] = {0,
                                             1,
                                             -1,
                                             31,
                                             32,
                                             257,
                                             -2049,
                                             65520,
                                             0x7FFF,
                                             0x80008000,
                                             0x7F80FF01,
                                             0x017F8002,
                                             0x7FFF7FFF,
                                             0x12345678,
                                             -0x76543211,
                                             0x01010001,
                                             0x0101000000000001,
                                             LLONG_MAX,
                                             LLONG_MIN,
                                             0xFE03};

template <class T> __device__ T edge(int i) {
    return T(0.5) == T(0) ? (T)wholes[i] : (T)reals[i];
}
template <> __device__ half edge(int i) {
    return __float2half((float)reals[i]);
}
template <> __device__ nv_bfloat16 edge(int i) {
    return __float2bfloat16((float)reals[i]);
}
template <> __device__ half2 edge(int i) {
    return {edge<half>(i), edge<half>((i * 7 + 3) % EDGES)};
}
template <> __device__ nv_bfloat162 edge(int i) {
    return {edge<nv_bfloat16>(i), edge<nv_bfloat16>((i * 7 + 3) % EDGES)};
}

// Any NaN will do.
template <class T> __device__ Bits bits(T x) {
    return (Bits)x;
}
__device__ Bits bits(double x) {
    return x != x ? 0xBAD : __double_as_longlong(x);
}
__device__ Bits bits(float x) {
    return x != x ? 0xBAD : __float_as_uint(x);
}
__device__ Bits bits(half x) {
    return __hisnan(x) ? 0xBAD : __half_as_ushort(x);
}
__device__ Bits bits(nv_bfloat16 x) {
    return __hisnan(x) ? 0xBAD : __bfloat16_as_ushort(x);
}
__device__ Bits bits(half2 x) {
    return bits(x.x) | bits(x.y) << 16;
}
__device__ Bits bits(nv_bfloat162 x) {
    return bits(x.x) | bits(x.y) << 16;
}

template <class T>
__device__ __noinline__ void record(bool lists, const char *name, int count,
                                    Bits (*function)(T, T, T)) {
    Bits hash = 0;
    for (int i = 0; i < count; i += 1 + 6 * (i >= EDGES * EDGES)) {
        const int a = i % EDGES, b = i / EDGES % EDGES, c = i / EDGES / EDGES;
        const Bits result = function(edge<T>(a), edge<T>(b), edge<T>(c));
        if (lists) printf("%s %d %d %d: %llx\n", name, a, b, c, result);
        hash = (hash + result + 1) * 0x9E3779B97F4A7C15;
        hash ^= hash >> 31;
    }
    printf("%s %08x\n", name, (unsigned)hash);
}

#define OVER(count, T, ...)                                                                        \
    record<T>(lists, #T " " #__VA_ARGS__, count,                                                   \
              [](T a, [[maybe_unused]] T b, [[maybe_unused]] T c) { return bits(__VA_ARGS__); });
#define ONE(T, f) OVER(EDGES, T, f(a))
#define TWO(T, f) OVER(EDGES *EDGES, T, f(a, b))
#define THREE(T, f) OVER(CASES, T, f(a, b, c))
#define ROUNDED(X, T, f) X(T, f##_rn) X(T, f##_rz) X(T, f##_rd) X(T, f##_ru)

// clang-format off
__global__ void rounding(bool lists) {
    ROUNDED(TWO, float, __fadd) ROUNDED(TWO, float, __fsub) ROUNDED(TWO, float, __fmul) ROUNDED(TWO, float, __fdiv)
    ROUNDED(ONE, float, __frcp) ROUNDED(ONE, float, __fsqrt) ROUNDED(THREE, float, __fmaf) ROUNDED(THREE, float, __fmaf_ieee)
    ROUNDED(TWO, double, __dadd) ROUNDED(TWO, double, __dsub) ROUNDED(TWO, double, __dmul) ROUNDED(TWO, double, __ddiv)
    ROUNDED(ONE, double, __drcp) ROUNDED(ONE, double, __dsqrt) ROUNDED(THREE, double, __fma)
    ROUNDED(ONE, float, __float2int) ROUNDED(ONE, float, __float2uint) ROUNDED(ONE, float, __float2ll) ROUNDED(ONE, float, __float2ull)
    ROUNDED(ONE, double, __double2int) ROUNDED(ONE, double, __double2uint) ROUNDED(ONE, double, __double2ll) ROUNDED(ONE, double, __double2ull)
    ROUNDED(ONE, double, __double2float) ROUNDED(ONE, int, __int2float) ROUNDED(ONE, long, __ll2float) ROUNDED(ONE, Bits, __ull2double)
}

#define IN_LANES(X, f) X(unsigned, f##2) X(unsigned, f##4)
#define EITHER_SIGN(f) IN_LANES(TWO, f##s) IN_LANES(TWO, f##u)
#define ORDERS(f) IN_LANES(TWO, f##eq) IN_LANES(TWO, f##ne) EITHER_SIGN(f##ge) EITHER_SIGN(f##gt) EITHER_SIGN(f##le) EITHER_SIGN(f##lt)
#define OF_THREE(f) THREE(int, f##_s32) THREE(int, f##_s32_relu) THREE(unsigned, f##_u32) THREE(unsigned, f##_s16x2) THREE(unsigned, f##_s16x2_relu) THREE(unsigned, f##_u16x2)
#define WHICH(f, type) OVER(EDGES *EDGES, unsigned, (first = second = false, c = f##type, c + first + 2 * second))
#define PICKS(f) WHICH(f, _s32(a, b, &first)) WHICH(f, _u32(a, b, &first)) WHICH(f, _s16x2(a, b, &first, &second)) WHICH(f, _u16x2(a, b, &first, &second))

__device__ bool first, second;

__global__ void integers(bool lists) {
    IN_LANES(ONE, __vabs) IN_LANES(ONE, __vabsss) IN_LANES(ONE, __vneg) IN_LANES(ONE, __vnegss)
    IN_LANES(TWO, __vadd) IN_LANES(TWO, __vaddss) IN_LANES(TWO, __vaddus) IN_LANES(TWO, __vhaddu)
    IN_LANES(TWO, __vsub) IN_LANES(TWO, __vsubss) IN_LANES(TWO, __vsubus)
    EITHER_SIGN(__vabsdiff) EITHER_SIGN(__vavg) EITHER_SIGN(__vmax) EITHER_SIGN(__vmin) EITHER_SIGN(__vsad) ORDERS(__vcmp) ORDERS(__vset)
    OF_THREE(__vimax3) OF_THREE(__vimin3) OF_THREE(__viaddmax) OF_THREE(__viaddmin) PICKS(__vibmax) PICKS(__vibmin)
    TWO(int, __vimax_s32_relu) TWO(int, __vimin_s32_relu) TWO(unsigned, __vimax_s16x2_relu) TWO(unsigned, __vimin_s16x2_relu)
    THREE(int, __dp2a_lo) THREE(int, __dp2a_hi) THREE(unsigned, __dp2a_lo) THREE(unsigned, __dp2a_hi) THREE(int, __dp4a)
    OVER(CASES, int, __dp4a(make_char4(a, b, c, 1), make_char4(c, a, b, -2), a)) OVER(CASES, int, __dp2a_hi(make_short2(a, b), make_char4(c, a, b, -2), a))
    THREE(unsigned, __funnelshift_lc) THREE(unsigned, __funnelshift_rc) TWO(unsigned, __urhadd) TWO(Bits, ullmin) TWO(Bits, ullmax)
}

#define COMPARES(X, T, f, end) X(T, f##eq##end) X(T, f##ne##end) X(T, f##lt##end) X(T, f##le##end) X(T, f##gt##end) X(T, f##ge##end)
#define SMALL_FLOAT(name, T, T2)                                                                                                    \
    __global__ void of_##name(bool lists) {                                                                                 \
        ROUNDED(ONE, float, __float2##name) ONE(double, __double2##name) ROUNDED(ONE, short, __short2##name)                       \
        ROUNDED(ONE, short, __ushort2##name) ROUNDED(ONE, int, __int2##name) ROUNDED(ONE, unsigned, __uint2##name)                 \
        ROUNDED(ONE, long, __ll2##name) ROUNDED(ONE, Bits, __ull2##name) ONE(long, T) ONE(T, __##name##2char_rz)                   \
        ONE(T, __##name##2uchar_rz) ROUNDED(ONE, T, __##name##2short) ROUNDED(ONE, T, __##name##2ushort)                           \
        ROUNDED(ONE, T, __##name##2int) ROUNDED(ONE, T, __##name##2uint) ROUNDED(ONE, T, __##name##2ll)                            \
        ROUNDED(ONE, T, __##name##2ull) ONE(T, (signed char)) ONE(T, short) ONE(T, int) ONE(T, unsigned) ONE(T, long) ONE(T, Bits) \
        ONE(T, bool) ONE(T, double) ONE(T, ++) ONE(T, --) ONE(T, +) ONE(T, -) OVER(EDGES, T, (b = a++, a - b)) ONE(T, __habs)      \
        ONE(T, __hisinf) ONE(T, hceil) ONE(T, hfloor) ONE(T, hrint) ONE(T, htrunc) TWO(T, __hadd) TWO(T, __hsub_rn) TWO(T, __hmul) \
        TWO(T, __hadd_sat) TWO(T, __hsub_sat) TWO(T, __hmul_sat) TWO(T, __hmin) TWO(T, __hmax) TWO(T, __hmin_nan)                  \
        TWO(T, __hmax_nan) THREE(T, __hfma) THREE(T, __hfma_sat) THREE(T, __hfma_relu) COMPARES(TWO, T, __h, )                     \
        COMPARES(TWO, T, __h, u) OVER(EDGES *EDGES, T, a != b) COMPARES(TWO, T2, __h, 2) COMPARES(TWO, T2, __h, u2)                \
        COMPARES(TWO, T2, __hb, 2) COMPARES(TWO, T2, __hb, u2) COMPARES(TWO, T2, __h, 2_mask) COMPARES(TWO, T2, __h, u2_mask)      \
        OVER(EDGES *EDGES, T2, a != b) OVER(EDGES *EDGES, T2, a <= b) TWO(T2, __hadd2_rn) TWO(T2, __hsub2_sat) TWO(T2, __hmul2_sat)\
        TWO(T2, __hmax2_nan) TWO(T2, __hmin2) THREE(T2, __hfma2_sat) THREE(T2, __hfma2_relu) THREE(T2, __hcmadd) ONE(T2, __hisnan2)\
        ONE(T2, ++) ONE(T2, __low2##name##2) ONE(T2, __high2##name##2) TWO(T2, __lows2##name##2) TWO(T2, __highs2##name##2)        \
    }
SMALL_FLOAT(half, half, half2)
SMALL_FLOAT(bfloat16, nv_bfloat16, nv_bfloat162)

// These are not exact, so two digits are compared.
#define NEAR(T, ...)                                                                               \
    printf("%s", #__VA_ARGS__);                                                                    \
    for (int i : {0, 1, 3, 4, 5, 8, 17, 18, 19}) {                                                 \
        const T a = edge<T>(i), v[3] = {a, edge<T>(2), edge<T>(6)};                                \
        const double result = (double)(__VA_ARGS__);                                               \
        (void)v, printf(result != result ? " nan" : " %.2g", result);                              \
    }                                                                                              \
    printf("\n");
#define BOTH(name, ...) NEAR(float, name##f(__VA_ARGS__)) NEAR(double, name(__VA_ARGS__))

__global__ void approximate() {
    float sine, cosine;
    BOTH(erfcx, a) BOTH(cyl_bessel_i0, a) BOTH(cyl_bessel_i1, a) BOTH(rhypot, a, v[2]) BOTH(rcbrt, a) BOTH(normcdf, a) BOTH(erfinv, a)
    BOTH(norm, 3, v) BOTH(rnorm, 3, v) BOTH(norm3d, a, v[1], v[2]) BOTH(rnorm3d, a, v[1], v[2]) BOTH(norm4d, a, a, v[1], v[2])
    BOTH(rnorm4d, a, a, v[1], v[2]) BOTH(fdivide, v[2], a) NEAR(float, (sincos(a, &sine, &cosine), sine + cosine))
    NEAR(float, (sincospi(a, &sine, &cosine), sine + cosine)) NEAR(float, erfcx(a)) NEAR(float, __tanhf(a))
    NEAR(half, htanh(a)) NEAR(half, htanh_approx(a)) NEAR(half, hrcp(a)) NEAR(half, hrsqrt(a)) NEAR(half, hlog(a)) NEAR(half, hexp(a))
    NEAR(half, h2rcp(half2(a, a)).y) NEAR(half, h2rsqrt(half2(a, a)).y) NEAR(nv_bfloat16, h2tanh(nv_bfloat162(a, a)).x)
    NEAR(half, half(nv_bfloat16(a))) NEAR(half, a / v[2])
}
// clang-format on

__device__ int variable;

__global__ void the_rest(long long *global) {
    __shared__ int shared;
    int local = 0;
    const void *const pointers[] = {global, &variable, &shared, reals, &local};
    for (const void *p : pointers)
        printf("space %d%d%d%d\n", __isGlobal(p), __isShared(p), __isConstant(p), __isLocal(p));
    *global = 6;
    atomicOr(global, 9ll), atomicAnd(global, -3ll), atomicXor(global, 1ll << 40);
    volatile half kept;
    kept = CUDART_MAX_NORMAL_FP16;
    const __half2_raw raw = half2(CUDART_INF_FP16, CUDART_ONE_FP16);
    printf("%llx %g %x %x %x\n", *global, (double)half(__half_raw(kept)), raw.x, raw.y,
           __bfloat16_as_ushort(CUDART_MIN_DENORM_BF16));
}

int main(int argc, char **) {
    long long *global;
    cudaDeviceSetLimit(cudaLimitPrintfFifoSize, argc > 1 ? 1 << 28 : 1 << 20);
    cudaMalloc(&global, sizeof *global);
    cudaMemcpyToSymbol(reals, real_edges, sizeof reals);
    cudaMemcpyToSymbol(wholes, whole_edges, sizeof wholes);
    for (auto kernel : {rounding, integers, of_half, of_bfloat16})
        kernel<<<1, 1>>>(argc > 1);
    approximate<<<1, 1>>>();
    the_rest<<<1, 1>>>(global);
    return cudaDeviceSynchronize();
}
