// Inline PTX for one warp, on sm_90: arithmetic, memory, warp operations and matrices.
#include "lane_results.cuh"

#define REGISTERS "{ .reg .pred p, q; .reg .b16 h, g; .reg .b32 t<2>; .reg .b64 w; "
#define RUN(name, operands, result, ...)                                                           \
    asm volatile(REGISTERS name " " operands "; }" : result : __VA_ARGS__);                        \
    show(name, &d, sizeof d);

// The first lanes get the awkward values.
__device__ unsigned word(unsigned which) {
    const unsigned edges[] = {0, 1, ~0u, 0x80000000, 0x7FFFFFFF};
    const unsigned lane = threadIdx.x;
    return lane < 15 ? edges[(lane + which * (1 + lane / 5)) % 5] : mix(lane * 4 + which);
}

__device__ float real(unsigned which) {
    const unsigned edges[] = {0,          0x80000000, 0x7F800000, 0xFF800000,
                              0x7FFFFFFF, 0x00000123, 0x40200000, 0x3F801000};
    const unsigned lane = threadIdx.x;
    return lane < 12 ? __uint_as_float(edges[(lane + which * (1 + lane / 8)) % 8])
                     : ldexpf((float)(int)mix(lane * 4 + which), 3 * (int)lane - 92);
}

#define WORDS(name, operands) RUN(name, operands, "=r"(d), "r"(a), "r"(b), "r"(c), "r"(few))

__global__ void words() {
    const unsigned a = word(0), b = word(1), c = word(2), few = threadIdx.x * 5 % 37;
    unsigned d;
    WORDS("abs.s32", "%0, %1")
    WORDS("neg.s32", "%0, %1")
    WORDS("not.b32", "%0, %1")
    WORDS("cnot.b32", "%0, %1")
    WORDS("popc.b32", "%0, %1")
    WORDS("clz.b32", "%0, %1")
    WORDS("brev.b32", "%0, %1")
    WORDS("bfind.s32", "%0, %1")
    WORDS("bfind.u32", "%0, %1")
    WORDS("bfind.shiftamt.s32", "%0, %1")
    WORDS("cvt.s32.s8", "%0, %1")
    WORDS("cvt.sat.u8.s32", "%0, %1")
    WORDS("cvt.sat.s16.u32", "%0, %1")
    WORDS("cvt.rn.f32.s32", "%0, %1")
    WORDS("cvt.rz.f32.u32", "%0, %1")
    WORDS("cvt.rm.f32.s32", "%0, %1")
    WORDS("add.u32", "%0, %1, %2")
    WORDS("add.sat.s32", "%0, %1, %2")
    WORDS("sub.s32", "%0, %1, %2")
    WORDS("sub.sat.s32", "%0, %1, %2")
    WORDS("mul.lo.s32", "%0, %1, %2")
    WORDS("mul.hi.s32", "%0, %1, %2")
    WORDS("mul.hi.u32", "%0, %1, %2")
    WORDS("mul24.lo.s32", "%0, %1, %2")
    WORDS("mul24.hi.u32", "%0, %1, %2")
    WORDS("div.s32", "%0, %1, %2")
    WORDS("div.u32", "%0, %1, %2")
    WORDS("rem.s32", "%0, %1, %2")
    WORDS("rem.u32", "%0, %1, %2")
    WORDS("min.s32", "%0, %1, %2")
    WORDS("max.u32", "%0, %1, %2")
    WORDS("min.relu.s32", "%0, %1, %2")
    WORDS("max.relu.s32", "%0, %1, %2")
    WORDS("and.b32", "%0, %1, %2")
    WORDS("or.b32", "%0, %1, %2")
    WORDS("xor.b32", "%0, %1, %2")
    WORDS("set.lt.u32.s32", "%0, %1, %2")
    WORDS("set.hs.f32.u32", "%0, %1, %2")
    WORDS("mad.lo.u32", "%0, %1, %2, %3")
    WORDS("mad.hi.s32", "%0, %1, %2, %3")
    WORDS("mad.hi.sat.s32", "%0, %1, %2, %3")
    WORDS("mad24.lo.u32", "%0, %1, %2, %3")
    WORDS("mad24.hi.s32", "%0, %1, %2, %3")
    WORDS("sad.s32", "%0, %1, %2, %3")
    WORDS("sad.u32", "%0, %1, %2, %3")
    WORDS("dp4a.s32.u32", "%0, %1, %2, %3")
    WORDS("dp4a.u32.u32", "%0, %1, %2, %3")
    WORDS("dp2a.lo.s32.s32", "%0, %1, %2, %3")
    WORDS("dp2a.hi.u32.s32", "%0, %1, %2, %3")
    WORDS("prmt.b32", "%0, %1, %2, %3")
    WORDS("shl.b32", "%0, %1, %4")
    WORDS("shr.s32", "%0, %1, %4")
    WORDS("shr.u32", "%0, %1, %4")
    WORDS("szext.clamp.s32", "%0, %1, %4")
    WORDS("szext.wrap.u32", "%0, %1, %4")
    WORDS("bmsk.clamp.b32", "%0, %4, 9")
    WORDS("bmsk.wrap.b32", "%0, %4, 9")
    WORDS("bfe.u32", "%0, %1, %4, 9")
}

__global__ void carries_and_predicates() {
    const unsigned a = word(0), b = word(1), c = word(2), few = threadIdx.x * 5 % 37;
    unsigned d;
    WORDS("bfe.s32", "%0, %1, %4, 9")
    WORDS("bfe.s32", "%0, %1, 3, %4")
    WORDS("bfi.b32", "%0, %1, %2, %4, 9")
    WORDS("lop3.b32", "%0, %1, %2, %3, 0xCA")
    WORDS("shf.l.wrap.b32", "%0, %1, %2, %4")
    WORDS("shf.l.clamp.b32", "%0, %1, %2, %4")
    WORDS("shf.r.wrap.b32", "%0, %1, %2, %4")
    WORDS("shf.r.clamp.b32", "%0, %1, %2, %4")
    WORDS("add.cc.u32 %0, %1, %2; addc.u32", "%0, 7, 0")
    WORDS("add.cc.s32 %0, %1, %2; addc.cc.s32 %0, %3, -1; addc.s32", "%0, %0, 0")
    WORDS("sub.cc.u32 %0, %1, %2; subc.u32", "%0, 7, 0")
    WORDS("mad.lo.cc.u32 t0, %1, %2, %3; madc.hi.cc.u32 t1, %1, %2, %3; addc.u32", "%0, t1, t0")
    WORDS("setp.lt.s32 p|q, %1, %2; selp.b32 t0, 1, 0, p; selp.b32", "%0, t0, 8, q")
    WORDS("setp.lo.u32 p, %1, %2; setp.ge.xor.s32 q, %2, %3, !p; selp.b32", "%0, %1, %2, q")
    WORDS("setp.ne.b32 p, %1, 0; setp.gt.u32 q, %4, 9; and.pred p, p, q; not.pred p, p; mov.b32 "
          "%0, 1; @!p mov.b32",
          "%0, %2")
    WORDS("mov.b32 %0, 0; mov.b32 t0, %4; AGAIN%=: add.u32 %0, %0, t0; sub.s32 t0, t0, 3; "
          "setp.gt.s32 p, t0, 0; @p bra",
          "AGAIN%=")
    WORDS("mov.b32 {h, g}, %1; mul.wide.s16", "%0, h, g")
    WORDS("mov.b32 {h, g}, %1; mov.b32", "%0, {g, h}")
    WORDS(
        "{ .reg .b32 t0; mov.b32 t0, 5; } mov.b32 t0, 6; { .reg .b32 t0; mov.b32 t0, 7; } mov.b32",
        "%0, t0")
    WORDS("mov.u32 %0, %%laneid; add.u32", "%0, %0, 0")
    WORDS("mov.u32 %0, %%lanemask_eq; add.u32", "%0, %0, 0")
    WORDS("mov.u32 %0, %%lanemask_lt; add.u32", "%0, %0, 0")
    WORDS("mov.u32 %0, %%lanemask_le; add.u32", "%0, %0, 0")
    WORDS("mov.u32 %0, %%lanemask_gt; add.u32", "%0, %0, 0")
    WORDS("mov.u32 %0, %%lanemask_ge; add.u32", "%0, %0, 0")
    WORDS("mov.u32 %0, %%tid.x; add.u32", "%0, %0, 0")
    WORDS("mov.u32 %0, %%ntid.x; add.u32", "%0, %0, 0")
    WORDS("mov.u32 %0, %%ctaid.y; add.u32", "%0, %0, 0")
    WORDS("mov.u32 %0, %%nctaid.z; add.u32", "%0, %0, 0")
}

__global__ void warps() {
    const unsigned a = word(0), b = word(1), c = word(2), few = threadIdx.x * 5 % 37;
    unsigned d;
    WORDS("shfl.sync.bfly.b32", "%0, %1, 5, 0x181F, -1")
    WORDS("shfl.sync.up.b32", "%0, %1, 3, 0x1000, -1")
    WORDS("shfl.sync.idx.b32", "%0, %1, %4, 0x181F, -1")
    WORDS("shfl.sync.down.b32 t0|p, %1, 7, 0x101F, -1; selp.b32", "%0, t0, 0, p")
    WORDS("setp.gt.s32 p, %1, 0; vote.sync.ballot.b32", "%0, !p, -1")
    WORDS("setp.lt.u32 p, %4, 37; vote.sync.all.pred q, p, -1; selp.b32", "%0, 1, 0, q")
    WORDS("setp.lt.u32 p, %4, 9; vote.sync.all.pred q, p, -1; selp.b32", "%0, 1, 0, q")
    WORDS("setp.lt.u32 p, %4, 9; vote.sync.any.pred q, p, -1; selp.b32", "%0, 1, 0, q")
    WORDS("setp.lt.u32 p, %4, 9; vote.sync.uni.pred q, p, -1; selp.b32", "%0, 1, 0, q")
    WORDS("setp.lt.u32 p, %4, 0; vote.sync.uni.pred q, p, -1; selp.b32", "%0, 1, 0, q")
    WORDS("and.b32 t0, %1, 3; match.any.sync.b32", "%0, t0, -1")
    WORDS("match.all.sync.b32", "%0|p, 4, -1")
    WORDS("redux.sync.add.u32", "%0, %1, -1")
    WORDS("redux.sync.min.s32", "%0, %1, -1")
    WORDS("redux.sync.max.u32", "%0, %1, -1")
    WORDS("redux.sync.xor.b32", "%0, %1, -1")
    WORDS("bar.warp.sync -1; activemask.b32", "%0")
    WORDS("elect.sync t0|p, -1; selp.b32", "%0, 100, t0, p")
    WORDS("movmatrix.sync.aligned.m8n8.trans.b16", "%0, %1")
    WORDS("setp.gt.s32 p, %1, 0; bar.red.popc.u32", "%0, 0, p")
    WORDS("setp.gt.s32 p, %1, 0; barrier.red.or.pred q, 3, 32, p; selp.b32", "%0, 1, 0, q")
    WORDS("nanosleep.u32 5; membar.gl; fence.acq_rel.cta; bar.sync 0; mov.b32", "%0, %1")
}

#define LONGS(name, operands) RUN(name, operands, "=l"(d), "l"(a), "l"(b), "r"(c), "r"(few))

__global__ void longs() {
    const uint64_t a = (uint64_t)word(0) << 32 | word(1), b = (uint64_t)word(3) << 32 | word(2) | 2;
    const unsigned c = word(2), few = threadIdx.x * 7 % 71;
    uint64_t d;
    LONGS("abs.s64", "%0, %1")
    LONGS("brev.b64", "%0, %1")
    LONGS("cvt.rn.f64.s64", "%0, %1")
    LONGS("cvt.rz.f64.u64", "%0, %1")
    LONGS("cvt.s64.s32", "%0, %1")
    LONGS("add.s64", "%0, %1, %2")
    LONGS("mul.lo.u64", "%0, %1, %2")
    LONGS("mul.hi.s64", "%0, %1, %2")
    LONGS("mul.hi.u64", "%0, %1, %2")
    LONGS("div.s64", "%0, %1, %2")
    LONGS("rem.u64", "%0, %1, %2")
    LONGS("min.s64", "%0, %1, %2")
    LONGS("mul.wide.s32", "%0, %3, %3")
    LONGS("mad.wide.u32", "%0, %3, 77, %1")
    LONGS("shr.s64", "%0, %1, %4")
    LONGS("shl.b64", "%0, %1, %4")
    LONGS("bfe.s64", "%0, %1, %4, 40")
    LONGS("bfi.b64", "%0, %1, %2, %4, 40")
    LONGS("clz.b64 t0, %1; popc.b64 t1, %2; mov.b64", "%0, {t0, t1}")
    LONGS("cvt.rn.f32.s64 t0, %1; cvt.rp.f32.u64 t1, %2; mov.b64", "%0, {t0, t1}")
    LONGS("add.cc.u64 %0, %1, %2; addc.u64", "%0, %0, 0")
}

#define REALS(name, operands) RUN(name, operands, "=r"(d), "f"(a), "f"(b), "f"(c))

__global__ void reals() {
    const float a = real(0), b = real(1), c = real(2);
    unsigned d;
    REALS("abs.ftz.f32", "%0, %1")
    REALS("neg.ftz.f32", "%0, %1")
    REALS("rcp.rn.f32", "%0, %1")
    REALS("rcp.rz.f32", "%0, %1")
    REALS("sqrt.rn.f32", "%0, %1")
    REALS("sqrt.rp.f32", "%0, %1")
    REALS("cvt.rni.f32.f32", "%0, %1")
    REALS("cvt.rmi.f32.f32", "%0, %1")
    REALS("cvt.sat.f32.f32", "%0, %1")
    REALS("cvt.ftz.f32.f32", "%0, %1")
    REALS("cvt.rzi.s32.f32", "%0, %1")
    REALS("cvt.rpi.u32.f32", "%0, %1")
    REALS("cvt.rni.sat.s8.f32", "%0, %1")
    REALS("cvt.rna.tf32.f32", "%0, %1")
    REALS("cvt.rn.tf32.f32", "%0, %1")
    REALS("add.f32", "%0, %1, %2")
    REALS("add.rz.f32", "%0, %1, %2")
    REALS("add.sat.f32", "%0, %1, %2")
    REALS("sub.rm.f32", "%0, %1, %2")
    REALS("mul.rp.f32", "%0, %1, %2")
    REALS("mul.ftz.f32", "%0, %1, %2")
    REALS("div.rn.f32", "%0, %1, %2")
    REALS("div.rz.f32", "%0, %1, %2")
    REALS("min.f32", "%0, %1, %2")
    REALS("max.f32", "%0, %1, %2")
    REALS("max.NaN.f32", "%0, %1, %2")
    REALS("set.ltu.u32.f32", "%0, %1, %2")
    REALS("set.ne.u32.f32", "%0, %1, %2")
    REALS("set.num.f32.f32", "%0, %1, %2")
    REALS("cvt.rn.f16x2.f32", "%0, %1, %2")
    REALS("cvt.rz.f16x2.f32", "%0, %1, %2")
    REALS("cvt.rn.relu.bf16x2.f32", "%0, %1, %2")
    REALS("cvt.rn.satfinite.f16x2.f32", "%0, %1, %2")
    REALS("fma.rn.f32", "%0, %1, %2, %3")
    REALS("fma.rz.f32", "%0, %1, %2, %3")
    REALS("mad.rm.f32", "%0, %1, %2, %3")
    REALS("copysign.f32", "%0, %1, 0f40490FDB")
    REALS("add.f32", "%0, %1, -1.5")
    REALS("testp.finite.f32 p, %1; selp.b32", "%0, 1, 0, p")
    REALS("testp.infinite.f32 p, %1; selp.b32", "%0, 1, 0, p")
    REALS("testp.number.f32 p, %1; selp.b32", "%0, 1, 0, p")
    REALS("testp.notanumber.f32 p, %1; selp.b32", "%0, 1, 0, p")
    REALS("testp.normal.f32 p, %1; selp.b32", "%0, 1, 0, p")
    REALS("testp.subnormal.f32 p, %1; selp.b32", "%0, 1, 0, p")
}

__global__ void narrow_reals() {
    const float a = real(0), b = real(1), c = real(2);
    unsigned d;
    REALS("cvt.rn.satfinite.e4m3x2.f32", "h, %1, %2; cvt.u32.u16 %0, h")
    REALS("cvt.rn.satfinite.e5m2x2.f32", "h, %1, %2; cvt.u32.u16 %0, h")
    REALS("cvt.rn.satfinite.e4m3x2.f32 h, %1, %2; cvt.rn.f16x2.e4m3x2", "%0, h")
    REALS("cvt.rn.satfinite.e5m2x2.f32 h, %1, %2; cvt.rn.f16x2.e5m2x2", "%0, h")
    REALS("cvt.rn.f16x2.f32 t0, %1, %2; cvt.rn.satfinite.e4m3x2.f16x2", "h, t0; cvt.u32.u16 %0, h")
    REALS("cvt.rm.f16.f32 h, %1; cvt.f32.f16", "%0, h")
    REALS("cvt.rn.bf16.f32 h, %1; cvt.f32.bf16", "%0, h")
    REALS("cvt.f64.f32 w, %1; fma.rz.f64 w, w, w, 0.1; div.rn.f64 w, w, 3.0; cvt.rp.f32.f64",
          "%0, w")
    REALS("cvt.f64.f32 w, %1; cvt.rzi.s32.f64", "%0, w")
    REALS("cvt.rni.s64.f32 w, %1; mov.b64", "{t0, %0}, w")
    REALS("cvt.rn.f16x2.f32 t0, %1, %2; cvt.rn.f16x2.f32 t1, %3, %1; add.rn.f16x2", "%0, t0, t1")
    REALS("cvt.rn.f16x2.f32 t0, %1, %2; cvt.rn.f16x2.f32 t1, %3, %1; mul.rn.f16x2", "%0, t0, t1")
    REALS("cvt.rn.f16x2.f32 t0, %1, %2; cvt.rn.f16x2.f32 t1, %3, %1; fma.rn.relu.f16x2",
          "%0, t0, t1, t0")
    REALS("cvt.rn.f16x2.f32 t0, %1, %2; cvt.rn.f16x2.f32 t1, %3, %1; min.f16x2", "%0, t0, t1")
    REALS("cvt.rn.f16x2.f32 t0, %1, %2; cvt.rn.f16x2.f32 t1, %3, %1; neg.f16x2", "%0, t0")
    REALS("cvt.rn.bf16x2.f32 t0, %1, %2; cvt.rn.bf16x2.f32 t1, %3, %1; add.rn.bf16x2", "%0, t0, t1")
    REALS("cvt.rn.bf16x2.f32 t0, %1, %2; cvt.rn.bf16x2.f32 t1, %3, %1; mul.rn.bf16x2", "%0, t0, t1")
    REALS("cvt.rn.bf16x2.f32 t0, %1, %2; cvt.rn.bf16x2.f32 t1, %3, %1; fma.rn.relu.bf16x2",
          "%0, t0, t1, t0")
    REALS("cvt.rn.bf16x2.f32 t0, %1, %2; cvt.rn.bf16x2.f32 t1, %3, %1; min.bf16x2", "%0, t0, t1")
    REALS("cvt.rn.bf16x2.f32 t0, %1, %2; cvt.rn.bf16x2.f32 t1, %3, %1; neg.bf16x2", "%0, t0")
}

// Only the first digits are compared.
#define APPROXIMATE(name, operands)                                                                \
    RUN(name, operands "; mul.f32 %0, %0, 0f42C80000; cvt.rni.f32.f32 %0, %0", "=f"(d), "f"(a))

__global__ void approximations() {
    const float a = 0.3f + 0.11f * (float)threadIdx.x;
    float d;
    APPROXIMATE("rsqrt.approx.f32", "%0, %1")
    APPROXIMATE("sin.approx.f32", "%0, %1")
    APPROXIMATE("cos.approx.ftz.f32", "%0, %1")
    APPROXIMATE("lg2.approx.f32", "%0, %1")
    APPROXIMATE("ex2.approx.ftz.f32", "%0, %1")
    APPROXIMATE("tanh.approx.f32", "%0, %1")
    APPROXIMATE("rcp.approx.f32", "%0, %1")
    APPROXIMATE("sqrt.approx.f32", "%0, %1")
    APPROXIMATE("div.approx.f32", "%0, 1.0, %1")
    APPROXIMATE("div.full.f32", "%0, 1.0, %1")
}

__device__ uint4 in_global[33];

#define MEMORY(name, operands)                                                                     \
    asm volatile(REGISTERS name " " operands "; }"                                                 \
                 : "=r"(d)                                                                         \
                 : "l"(own), "r"(shared), "r"(a), "r"(b), "l"(&in_global[32])                      \
                 : "memory");                                                                      \
    show(name, &d, sizeof d);

__global__ void fill_global() {
    in_global[threadIdx.x] = make_uint4(word(3), word(4), word(5), word(6));
}

__global__ void memory() {
    __shared__ uint4 in_shared[32];
    uint4 *own = &in_global[threadIdx.x];
    const unsigned a = word(0), b = word(1), shared = shared_address(&in_shared[threadIdx.x]);
    unsigned d;
    MEMORY("ld.global.nc.L2::128B.u32", "%0, [%1+4]")
    MEMORY("ld.global.s8", "%0, [%1+3]")
    MEMORY("ldu.global.u32", "%0, [%5]")
    MEMORY("ld.global.cg.v2.u32 {t0, t1}, [%1]; xor.b32", "%0, t0, t1")
    MEMORY("st.shared.v4.u32 [%2], {%3, %4, 1, 2}; ld.volatile.shared.u16", "%0, [%2+6]")
    MEMORY("st.release.gpu.global.u32 [%1], %3; ld.acquire.gpu.u32", "%0, [%1]")
    MEMORY("createpolicy.fractional.L2::evict_last.b64 w, 1.0; prefetch.global.L2 [%1]; "
           "ld.global.L2::cache_hint.u32",
           "%0, [%1], w")
    MEMORY("cvt.u64.u32 w, %2; cvta.shared.u64 w, w; st.u32 [w+8], %4; cvta.to.shared.u64 w, w; "
           "ld.shared.u32",
           "%0, [w+8]")
    MEMORY("isspacep.global p, %1; isspacep.shared q, %1; selp.b32 t0, 1, 0, p; selp.b32",
           "%0, 2, t0, q")
    MEMORY("atom.global.add.u32 t0, [%1], %3; ld.global.u32 t1, [%1]; add.u32", "%0, t0, t1")
    MEMORY("atom.global.min.s32 t0, [%1], %3; ld.global.u32 t1, [%1]; add.u32", "%0, t0, t1")
    MEMORY("atom.global.max.u32 t0, [%1], %3; ld.global.u32 t1, [%1]; add.u32", "%0, t0, t1")
    MEMORY("atom.global.inc.u32 t0, [%1], %3; ld.global.u32 t1, [%1]; add.u32", "%0, t0, t1")
    MEMORY("atom.global.dec.u32 t0, [%1], %3; ld.global.u32 t1, [%1]; add.u32", "%0, t0, t1")
    MEMORY("atom.global.and.b32 t0, [%1], %3; ld.global.u32 t1, [%1]; add.u32", "%0, t0, t1")
    MEMORY("atom.global.or.b32 t0, [%1], %3; ld.global.u32 t1, [%1]; add.u32", "%0, t0, t1")
    MEMORY("atom.global.xor.b32 t0, [%1], %3; ld.global.u32 t1, [%1]; add.u32", "%0, t0, t1")
    MEMORY("atom.global.exch.b32 t0, [%1], %3; ld.global.u32 t1, [%1]; add.u32", "%0, t0, t1")
    MEMORY("ld.global.u32 t0, [%1]; atom.acq_rel.gpu.cas.b32 t1, [%1], t0, %3; atom.cas.b32",
           "%0, [%1], t0, %4")
    MEMORY("st.shared.f32 [%2], 1.5; red.shared.add.f32 [%2], 2.25; ld.shared.u32", "%0, [%2]")
    MEMORY("st.global.u32 [%1], 0x3C004000; mov.b32 t0, 0x38003400; red.global.add.noftz.f16x2 "
           "[%1], t0; ld.global.u32",
           "%0, [%1]")
    MEMORY("cp.async.ca.shared.global [%2], [%1], 8; cp.async.commit_group; cp.async.wait_group 0; "
           "ld.shared.u32",
           "%0, [%2+4]")
    MEMORY(
        "cp.async.cg.shared.global.L2::128B [%2], [%1], 16, 14; cp.async.wait_all; ld.shared.u32",
        "%0, [%2+12]")
    MEMORY("setp.gt.s32 p, %3, 0; cp.async.ca.shared.global [%2], [%1], 4, p; cp.async.wait_all; "
           "ld.shared.u32",
           "%0, [%2]")
}

#define MOVE_MATRICES(name, operands)                                                              \
    asm volatile(name " " operands ";"                                                             \
                 : "+r"(d[0]), "+r"(d[1]), "+r"(d[2]), "+r"(d[3])                                  \
                 : "r"(row)                                                                        \
                 : "memory");                                                                      \
    show(name, d, sizeof d);                                                                       \
    show("  leaves", cells[threadIdx.x], sizeof *cells);

__global__ void matrix_moves() {
    __shared__ __align__(16) unsigned short cells[32][8];
    for (int i = 0; i < 8; i++)
        cells[threadIdx.x][i] = (unsigned short)(threadIdx.x * 8 + i);
    __syncwarp();
    const unsigned row = shared_address(cells[threadIdx.x * 5 % 32]);
    unsigned d[4] = {0};
    MOVE_MATRICES("ldmatrix.sync.aligned.m8n8.x1.shared.b16", "{%0}, [%4]")
    MOVE_MATRICES("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16", "{%0, %1}, [%4]")
    MOVE_MATRICES("ldmatrix.sync.aligned.m8n8.x4.shared.b16", "{%0, %1, %2, %3}, [%4]")
    MOVE_MATRICES("stmatrix.sync.aligned.m8n8.x4.trans.shared.b16", "[%4], {%0, %1, %2, %3}")
    MOVE_MATRICES("stmatrix.sync.aligned.m8n8.x2.shared::cta.b16", "[%4], {%3, %0}")
}

// Each element is one of a few values near 1, so that every sum is exact, and only the layout
// shows. The second product adds to the first.
#define MULTIPLY(name, operands, ones, free_bits)                                                  \
    for (int i = 0; i < 6; i++)                                                                    \
        in[i] = (ones) | (mix(threadIdx.x * 6 + i) & (free_bits));                                 \
    d[0] = d[1] = d[2] = d[3] = 0;                                                                 \
    asm volatile(name " " operands ";" name " " operands ";"                                       \
                 : "+r"(d[0]), "+r"(d[1]), "+r"(d[2]), "+r"(d[3])                                  \
                 : "r"(in[0]), "r"(in[1]), "r"(in[2]), "r"(in[3]), "r"(in[4]), "r"(in[5]));        \
    show(name, d, sizeof d);

__global__ void matrix_products() {
    unsigned in[6], d[4];
    MULTIPLY("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32",
             "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3}", 0x3C003C00,
             0x83008300)
    MULTIPLY("mma.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16",
             "{%0, %1}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1}", 0x3C003C00, 0x83008300)
    MULTIPLY("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32",
             "{%0, %1, %2, %3}, {%4, %5}, {%8}, {%0, %1, %2, %3}", 0x3C003C00, 0x83008300)
    MULTIPLY("mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32",
             "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3}", 0x3F803F80,
             0x80608060)
    MULTIPLY("mma.sync.aligned.m16n8k8.row.col.f32.bf16.bf16.f32",
             "{%0, %1, %2, %3}, {%4, %5}, {%8}, {%0, %1, %2, %3}", 0x3F803F80, 0x80608060)
    MULTIPLY("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32",
             "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3}", 0x3F800000,
             0x80601FFF)
    MULTIPLY("mma.sync.aligned.m16n8k4.row.col.f32.tf32.tf32.f32",
             "{%0, %1, %2, %3}, {%4, %5}, {%8}, {%0, %1, %2, %3}", 0x3F800000, 0x80600000)
    MULTIPLY("mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32",
             "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3}", 0, 0xFFFFFFFF)
    MULTIPLY("mma.sync.aligned.m16n8k16.row.col.satfinite.s32.u8.s8.s32",
             "{%0, %1, %2, %3}, {%4, %5}, {%8}, {%0, %1, %2, %3}", 0, 0xFFFFFFFF)
    MULTIPLY("mma.sync.aligned.m8n8k16.row.col.s32.s8.u8.s32", "{%0, %1}, {%4}, {%8}, {%0, %1}", 0,
             0xFFFFFFFF)
    MULTIPLY("mma.sync.aligned.m16n8k32.row.col.f32.e4m3.e4m3.f32",
             "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3}", 0x38383838,
             0x86868686)
    MULTIPLY("mma.sync.aligned.m16n8k32.row.col.f32.e5m2.e4m3.f32",
             "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3}", 0x38383838,
             0x86868686)
}

__global__ void products_of_doubles() {
    double in[6], d[4] = {1, 2, 3, 4};
    for (int i = 0; i < 6; i++)
        in[i] = mix(threadIdx.x * 6 + i) % 99;
    asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%4}, {%8}, {%0, %1};"
        "mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, "
        "%9}, {%0, %1, %2, %3};"
        : "+d"(d[0]), "+d"(d[1]), "+d"(d[2]), "+d"(d[3])
        : "d"(in[0]), "d"(in[1]), "d"(in[2]), "d"(in[3]), "d"(in[4]), "d"(in[5]));
    show("mma of f64", d, sizeof d);
}

// A trap would end the program, so this one's predicate is false.
__global__ void constraints() {
    unsigned sum = threadIdx.x;
    unsigned short narrow = (unsigned short)threadIdx.x;
    asm("{ .reg .pred p; setp.eq.u32 p, %0, 99; @p trap; }\n\t"
        "add.u32 %0, %0, %2; // a comment\n\t"
        "add.u16 %1, %1, %1;"
        : "+r"(sum), "+h"(narrow)
        : "n"(3 * 7));
    sum += narrow;
    show("constraints", &sum, sizeof sum);
}

__device__ __noinline__ void leave_if(bool leaves) {
    if (leaves) asm volatile("exit;");
}

__device__ unsigned survivors;

__global__ void exits() {
    leave_if(threadIdx.x % 4 == 1);
    __syncthreads();
    leave_if(threadIdx.x >= 48 + blockIdx.x % 8);
    atomicAdd(&survivors, 1);
}

int main() {
    unsigned count;
    exits<<<500, 64>>>();
    cudaMemcpyFromSymbol(&count, survivors, sizeof count);
    printf("exit: %u\n", count);
    for (auto kernel :
         {words, carries_and_predicates, warps, longs, reals, narrow_reals, approximations,
          fill_global, memory, matrix_moves, matrix_products, products_of_doubles, constraints}) {
        kernel<<<1, 32>>>();
        if (cudaDeviceSynchronize() != cudaSuccess) return 1;
    }
}
