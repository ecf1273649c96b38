// Weights that go from their codes straight into the tensor cores' fragments. It needs sm_80.
#pragma once

#include "kernels.cuh"

// ---- fragments
// `registers` spends a multiply-add on each weight for each row of A. One mma.sync does 16 x 16
// weights for 8 rows of A. The weights are its first factor, which is the one with 16 rows.
//
// A sum does not care in what order k is taken, so long as both factors agree. So each lane simply
// loads 16 bytes of a row, which is a quarter of a group, and the same quarter of A's.

enum { ROWS = 64, STRIPS = ROWS / 16, QUARTER = GROUP / 4 }; // a block's rows of B
enum { FRAGMENT_WARPS = 16 };                                // which take turns along k

// Codes i and i + 4 of a word, as a pair of bfloat16s.
struct ByConverting {
    static __device__ __forceinline__ unsigned pair(unsigned word, int i, bf16 scale) {
        return pair_of(weight_of(word, i, scale), weight_of(word, i + 4, scale));
    }
};

// What a lane needs of one group. It has 8 neighbouring rows of B, and a row of each 8 of A.
template <int EIGHTS> struct Factors {
    uint4 codes[2 * STRIPS];
    struct __align__(16) {
        bf16 of_row[2 * STRIPS];
    }
    scales;
    Eight<bf16> inputs[EIGHTS][QUARTER / 8];

    // Rows past the end repeat the last ones, and their sums are never stored.
    __device__ __forceinline__ Factors(const bf16 *a, Weights b, Sizes s, size_t group) {
        const size_t row = min((size_t)blockIdx.x * ROWS + lane_index() / 4 * 8, s.padded_n() - 8);
        const size_t k = group * GROUP + lane_index() % 4 * QUARTER;
#pragma unroll
        for (int i = 0; i < 2 * STRIPS; i++)
            codes[i] = __ldcs(reinterpret_cast<const uint4 *>(
                &b.words[(row + i) * s.words_in_a_row() + k / CODES_IN_A_WORD]));
        scales = *reinterpret_cast<const decltype(scales) *>(&b.scales[group * s.padded_n() + row]);
#pragma unroll
        for (int eight = 0; eight < EIGHTS; eight++) {
            const size_t y =
                min((int)(blockIdx.y * ROWS_OF_A + eight * 8 + lane_index() / 4), s.m - 1);
            for (int word = 0; word < QUARTER / 8; word++)
                inputs[eight][word] = load_eight(&a[y * s.padded_k() + k + word * 8]);
        }
    }

    __device__ __forceinline__ unsigned word_of(int row, int word) const {
        return word == 0   ? codes[row].x
               : word == 1 ? codes[row].y
               : word == 2 ? codes[row].z
                           : codes[row].w;
    }
};

template <typename Unpack, int EIGHTS>
static __device__ __forceinline__ void add_group(float (&sums)[STRIPS][EIGHTS][4],
                                                 const Factors<EIGHTS> &f) {
#pragma unroll
    for (int strip = 0; strip < STRIPS; strip++) {
#pragma unroll
        for (int half = 0; half < 2 * QUARTER / 8; half++) { // of a word: codes 0 4 1 5, or 2 6 3 7
            Fragment weights;
#pragma unroll
            for (int i = 0; i < 4; i++) {
                const int row = 2 * strip + i % 2;
                weights.pairs[i] = Unpack::pair(f.word_of(row, half / 2), half % 2 * 2 + i / 2,
                                                f.scales.of_row[row]);
            }
#pragma unroll
            for (int eight = 0; eight < EIGHTS; eight++) {
                const unsigned *pairs = &f.inputs[eight][half / 2].pairs[half % 2];
                mma_sync(sums[strip][eight], weights, __byte_perm(pairs[0], pairs[2], 0x5410),
                         __byte_perm(pairs[0], pairs[2], 0x7632));
            }
        }
    }
}

// Each warp has sums for the whole tile of C. They are added through shared memory.
template <int EIGHTS>
static __device__ __forceinline__ void add_up(const float (&sums)[STRIPS][EIGHTS][4], bf16 *c,
                                              Sizes s) {
    __shared__ float of_warps[FRAGMENT_WARPS][8][ROWS + 1];
#pragma unroll
    for (int eight = 0; eight < EIGHTS; eight++) {
        if (eight > 0) __syncthreads();
#pragma unroll
        for (int i = 0; i < 4 * STRIPS; i++)
            of_warps[threadIdx.x / 32][column_of_sum(0, i % 4)][lane_index() / 4 * 8 + i / 2] =
                sums[i / 4][eight][i % 4];
        __syncthreads();
        float sum = 0;
        for (int warp = 0; warp < FRAGMENT_WARPS; warp++)
            sum += of_warps[warp][threadIdx.x / ROWS][threadIdx.x % ROWS];
        const size_t y = blockIdx.y * ROWS_OF_A + eight * 8 + threadIdx.x / ROWS,
                     x = blockIdx.x * ROWS + threadIdx.x % ROWS;
        if (y < (size_t)s.m && x < (size_t)s.n) c[y * s.n + x] = bf16(sum);
    }
}

template <typename Unpack, int EIGHTS>
static __global__ void __launch_bounds__(32 * FRAGMENT_WARPS)
    multiply_fragments(const bf16 *a, Weights b, bf16 *c, Sizes s) {
    float sums[STRIPS][EIGHTS][4] = {};
    for (size_t group = threadIdx.x / 32; group < s.groups(); group += FRAGMENT_WARPS)
        add_group<Unpack>(sums, Factors<EIGHTS>(a, b, s, group));
    add_up(sums, c, s);
}

template <typename Unpack> static void launch_fragments(Job *job) {
    const Sizes s = job->sizes;
    const auto kernel = s.m <= 8 ? multiply_fragments<Unpack, 1> : multiply_fragments<Unpack, 2>;
    const dim3 blocks(blocks_for(s.n, ROWS), blocks_for(s.m, ROWS_OF_A));
    kernel<<<blocks, 32 * FRAGMENT_WARPS>>>(job->a, job->b, job->c, s);
    HANDLE_ERROR(cudaGetLastError());
}

// ---- bits
// Converting an integer to a float is a slow instruction, and there is one for each weight. But the
// bfloat16 with the bits 0x4300 is 128, and its lowest bits count in ones. So a code that is put
// there reads as 128 + code, with no conversion, and for two codes at once.

struct ByBits {
    static __device__ __forceinline__ unsigned pair(unsigned word, int i, bf16 scale) {
        unsigned bits = 0; // (word >> 4 * i & 0x000F000F) | 0x43004300, in one instruction
        asm("lop3.b32 %0, %1, 0x000F000F, %2, 0xEA;"
            : "=r"(bits)
            : "r"(word >> 4 * i), "r"(0x43004300));
        const __nv_bfloat162 weights =
            __hmul2(__hsub2(*reinterpret_cast<const __nv_bfloat162 *>(&bits),
                            __float2bfloat162_rn(128 + ZERO)),
                    __bfloat162bfloat162(scale));
        return *reinterpret_cast<const unsigned *>(&weights);
    }
};

// ---- tuned
// Each 16 rows of A unpack all of B again. With many rows it is cheaper to unpack it once.

enum { MANY_ROWS = 128 };

static void launch_tuned(Job *job) {
    if (job->sizes.m > (job->generation < AMPERE ? ROWS_OF_A : (int)MANY_ROWS))
        return launch_unpacked(job);
    (job->generation < AMPERE ? launch_registers : launch_fragments<ByBits>)(job);
}
