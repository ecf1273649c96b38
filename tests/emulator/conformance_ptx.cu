// Inline PTX on sm_90. The emulator lacks it, so only a GPU runs this. Every lane gives each
// instruction its own operands, and a line has lane 5's result and a hash of all the lanes'.
#include <stdio.h>

__device__ unsigned mix(unsigned x) {
    x = (x + 0x9E3779B9) * 0x85EBCA6B;
    return (x ^ x >> 15) * 0xC2B2AE35;
}

__device__ void show(const char *name, const unsigned *words, int count) {
    unsigned hash = threadIdx.x;
    for (int i = 0; i < count; i++)
        hash = mix(hash ^ words[i]);
    hash = __reduce_add_sync(~0u, hash);
    if (threadIdx.x == 5) printf("%s: %08x, all %08x\n", name, words[0], hash);
}

#define WORDS(instruction, operands)                                                               \
    asm volatile(instruction " " operands ";" : "=r"(d) : "r"(a), "r"(b), "r"(c), "r"(few));       \
    show(instruction, &d, 1);

__global__ void integers() {
    const unsigned a = mix(threadIdx.x), b = mix(a), c = mix(b), few = threadIdx.x * 5 % 37;
    unsigned d;
    WORDS("mul.hi.s32", "%0, %1, %2")
    WORDS("mad.lo.u32", "%0, %1, %2, %3")
    WORDS("add.sat.s32", "%0, %1, %2")
    WORDS("bfe.u32", "%0, %1, %4, 9")
    WORDS("bfe.s32", "%0, %1, %4, 9")
    WORDS("bfi.b32", "%0, %1, %2, %4, 9")
    WORDS("bfind.s32", "%0, %1")
    WORDS("lop3.b32", "%0, %1, %2, %3, 0xCA")
    WORDS("prmt.b32", "%0, %1, %2, %3")
    WORDS("shf.l.wrap.b32", "%0, %1, %2, %4")
    WORDS("shf.r.clamp.b32", "%0, %1, %2, %4")
    WORDS("shr.s32", "%0, %1, %4")
    WORDS("add.cc.u32 %0, %1, %2; addc.u32", "%0, 7, 0")
    WORDS("shfl.sync.bfly.b32", "%0, %1, 5, 0x181F, -1")
    WORDS("shfl.sync.up.b32", "%0, %1, 3, 0x1000, -1")
    WORDS("mov.u32", "%0, %%lanemask_le")
}

#define REALS(instruction, operands)                                                               \
    asm volatile("{ .reg .b16 h; " instruction " " operands "; }" : "=r"(d) : "f"(a), "f"(b));     \
    show(instruction, &d, 1);

__global__ void conversions() {
    const float a = ldexpf((float)(int)mix(threadIdx.x), (int)threadIdx.x - 43), b = -a / 3;
    unsigned d;
    REALS("cvt.rn.f16x2.f32", "%0, %1, %2")
    REALS("cvt.rn.relu.bf16x2.f32", "%0, %1, %2")
    REALS("cvt.rna.tf32.f32", "%0, %1")
    REALS("cvt.rni.sat.s8.f32", "%0, %1")
    REALS("cvt.rn.satfinite.e4m3x2.f32", "h, %1, %2; cvt.u32.u16 %0, h")
    REALS("cvt.rn.satfinite.e5m2x2.f32", "h, %1, %2; cvt.u32.u16 %0, h")
}

#define LOAD_MATRICES(instruction)                                                                 \
    asm volatile(instruction " {%0, %1, %2, %3}, [%4];"                                            \
                 : "=r"(d[0]), "=r"(d[1]), "=r"(d[2]), "=r"(d[3])                                  \
                 : "r"(row)                                                                        \
                 : "memory");                                                                      \
    show(instruction, d, 4);

__global__ void matrix_moves() {
    __shared__ __align__(16) unsigned short cells[32][8];
    for (int i = 0; i < 8; i++)
        cells[threadIdx.x][i] = (unsigned short)(threadIdx.x * 8 + i);
    __syncwarp();
    const unsigned row = (unsigned)__cvta_generic_to_shared(cells[threadIdx.x]);
    unsigned d[4];
    LOAD_MATRICES("ldmatrix.sync.aligned.m8n8.x4.shared.b16")
    LOAD_MATRICES("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16")
    __syncwarp();
    asm volatile("stmatrix.sync.aligned.m8n8.x4.shared.b16 [%0], {%1, %2, %3, %4};" ::"r"(row),
                 "r"(d[0]), "r"(d[1]), "r"(d[2]), "r"(d[3])
                 : "memory");
    __syncwarp();
    show("stmatrix.sync.aligned.m8n8.x4.shared.b16", (const unsigned *)cells[threadIdx.x], 4);
}

// Each element is one of a few values near 1, so that every sum is exact, and only the layout
// shows.
#define MULTIPLY(instruction, ones, free_bits)                                                     \
    for (int i = 0; i < 6; i++)                                                                    \
        in[i] = (ones) | (mix(threadIdx.x * 6 + i) & (free_bits));                                 \
    d[0] = d[1] = d[2] = d[3] = 0;                                                                 \
    asm volatile(instruction " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"    \
                 : "+r"(d[0]), "+r"(d[1]), "+r"(d[2]), "+r"(d[3])                                  \
                 : "r"(in[0]), "r"(in[1]), "r"(in[2]), "r"(in[3]), "r"(in[4]), "r"(in[5]));        \
    show(instruction, d, 4);

__global__ void matrix_products() {
    unsigned in[6], d[4];
    MULTIPLY("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32", 0x3C003C00, 0x83008300)
    MULTIPLY("mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32", 0x3F803F80, 0x80608060)
    MULTIPLY("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32", 0x3F800000, 0x80600000)
    MULTIPLY("mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32", 0, 0xFFFFFFFF)
    MULTIPLY("mma.sync.aligned.m16n8k32.row.col.f32.e4m3.e4m3.f32", 0x38383838, 0x86868686)
}

int main() {
    for (auto kernel : {integers, conversions, matrix_moves, matrix_products})
        kernel<<<1, 32>>>();
    return cudaDeviceSynchronize();
}
