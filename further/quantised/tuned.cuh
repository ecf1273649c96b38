// Weights that go from their codes straight into the tensor cores' fragments. It needs sm_80.
#pragma once

#include <vector>

#include "kernels.cuh"

// ---- fragments
// `registers` spends a multiply-add on each weight for each row of A. One mma.sync does 16 x 16
// weights for 8 rows of A. The weights are its first factor, which is the one with 16 rows.
//
// A block has 64 rows of B, and its warps take turns along k, a slab of 64 x 64 weights each.
// Weights do not change, so they are repacked once, into the order in which the lanes load them.

enum { SLAB = 64, STRIPS = SLAB / 16, SLAB_WARPS = 16, SLAB_THREADS = 32 * SLAB_WARPS };

// A lane has every eighth row of a slab, and a quarter of each of those rows, in two halves.
struct __align__(16) Codes {
    unsigned of_row[4];
};
struct __align__(16) Scales {
    bf16 of_row[8];
};
enum { CODES_IN_A_SLAB = 4 }; // for each lane: [half][rows 0-3, or rows 4-7]

// A word's codes are put in the order 0 2 4 6 1 3 5 7, so that neighbours lie 16 bits apart.
static unsigned interleaved(unsigned word) {
    unsigned result = 0;
    for (int i = 0; i < CODES_IN_A_WORD; i++)
        result |= (word >> 4 * i & 15) << 4 * (i / 2 + i % 2 * 4);
    return result;
}

// The words become Codes[block][slab][CODES_IN_A_SLAB][lane], and the scales
// Scales[block][group][lane / 4].
static void repack(std::vector<unsigned> &words, std::vector<bf16> &scales, Sizes s) {
    const std::vector<unsigned> plain_words = words;
    const std::vector<bf16> plain_scales = scales;
#pragma omp parallel for
    for (size_t row = 0; row < s.padded_n(); row++) {
        const size_t block = row / SLAB, of_lane = row % SLAB / 8;
        for (size_t word = 0; word < s.words_in_a_row(); word++) {
            const size_t half = block * s.words_in_a_row() / 4 + word / 8 * 2 + word % 2,
                         lane = row % 8 * 4 + word % 8 / 2;
            words[((half * 2 + of_lane / 4) * 32 + lane) * 4 + of_lane % 4] =
                interleaved(plain_words[row * s.words_in_a_row() + word]);
        }
        for (size_t group = 0; group < s.groups(); group++)
            scales[((block * s.groups() + group) * 8 + row % 8) * 8 + of_lane] =
                plain_scales[row * s.groups() + group];
    }
}

struct Slab {
    Codes codes[CODES_IN_A_SLAB];
    Scales scales;
};

// The values of A that meet a lane's weights, in one row of each 8.
template <int EIGHTS> struct Inputs { Eight<bf16> of[EIGHTS][2]; };

// Where a lane finds its part of its warp's slab. Moving pointers on is cheaper than working out
// each address, and this kernel is short of instruction slots.
template <int EIGHTS> struct Cursor {
    const Codes *codes;
    const Scales *scales;
    const bf16 *rows_of_a[EIGHTS]; // those past the end repeat the last, and are never stored
    int slabs_left;

    __device__ __forceinline__ Cursor(const bf16 *a, Weights b, Sizes s) {
        const size_t top = (size_t)blockIdx.x * SLAB, slab = threadIdx.x / 32;
        codes = reinterpret_cast<const Codes *>(&b.words[top * s.words_in_a_row()]) +
                slab * CODES_IN_A_SLAB * 32 + lane_index();
        scales = reinterpret_cast<const Scales *>(&b.scales[top * s.groups()]) +
                 slab * SLAB / GROUP * 8 + lane_index() / 4;
        for (int eight = 0; eight < EIGHTS; eight++) {
            const int y =
                min((int)(blockIdx.y * ROWS_OF_A + eight * 8 + lane_index() / 4), s.m - 1);
            rows_of_a[eight] = &a[y * s.padded_k() + slab * SLAB + lane_index() % 4 * 16];
        }
        slabs_left = (int)(s.padded_k() / SLAB) - (int)slab;
    }

    __device__ __forceinline__ void move_on() {
        codes += SLAB_WARPS * CODES_IN_A_SLAB * 32;
        scales += SLAB_WARPS * SLAB / GROUP * 8;
        for (const bf16 *&row : rows_of_a)
            row += SLAB_WARPS * SLAB;
        slabs_left -= SLAB_WARPS;
    }

    __device__ __forceinline__ Inputs<EIGHTS> load_inputs() const {
        Inputs<EIGHTS> inputs;
        for (int i = 0; i < 2 * EIGHTS; i++)
            inputs.of[i / 2][i % 2] = load_eight(&rows_of_a[i / 2][i % 2 * 8]);
        return inputs;
    }
};

// Pair i of a repacked word.
struct ByConverting {
    static __device__ __forceinline__ unsigned pair(unsigned word, int i, bf16 scale) {
        return pair_of(weight_of(word, i, scale), weight_of(word, i + 4, scale));
    }
};

// A sum does not care in what order k is taken, so long as both factors agree.
template <typename Unpack, int EIGHTS>
static __device__ __forceinline__ void add_slab(float (&sums)[STRIPS][EIGHTS][4], const Slab &slab,
                                                const Inputs<EIGHTS> &inputs) {
#pragma unroll
    for (int step = 0; step < SLAB / 16; step++) {
        const int half = step / 2, first = step % 2 * 2; // of two pairs
#pragma unroll
        for (int strip = 0; strip < STRIPS; strip++) {
            Fragment weights;
#pragma unroll
            for (int i = 0; i < 4; i++) {
                const int row = 2 * strip + i % 2;
                weights.pairs[i] = Unpack::pair(slab.codes[half * 2 + row / 4].of_row[row % 4],
                                                first + i / 2, slab.scales.of_row[row]);
            }
#pragma unroll
            for (int eight = 0; eight < EIGHTS; eight++)
                mma_sync(sums[strip][eight], weights, inputs.of[eight][half].pairs[first],
                         inputs.of[eight][half].pairs[first + 1]);
        }
    }
}

// Each warp has sums for the whole tile of C. They are added through shared memory.
template <int EIGHTS> struct SumsOfWarps {
    float values[SLAB_WARPS][8 * EIGHTS][SLAB + 4];

    __device__ __forceinline__ void add_up(const float (&sums)[STRIPS][EIGHTS][4], bf16 *c,
                                           Sizes s) {
#pragma unroll
        for (int eight = 0; eight < EIGHTS; eight++)
#pragma unroll
            for (int i = 0; i < 4 * STRIPS; i++)
                values[threadIdx.x / 32][column_of_sum(eight, i % 4)]
                      [i / 4 * 16 + row_of_sum(i % 4)] = sums[i / 4][eight][i % 4];
        __syncthreads();
#pragma unroll
        for (int i = threadIdx.x; i < 8 * EIGHTS * SLAB; i += SLAB_THREADS) {
            const size_t y = blockIdx.y * ROWS_OF_A + i / SLAB, x = blockIdx.x * SLAB + i % SLAB;
            if (y >= (size_t)s.m || x >= (size_t)s.n) continue;
            float sum = 0;
            for (int warp = 0; warp < SLAB_WARPS; warp++)
                sum += values[warp][i / SLAB][i % SLAB];
            c[y * s.n + x] = bf16(sum);
        }
    }
};

template <typename Unpack, int EIGHTS>
static __global__ void __launch_bounds__(SLAB_THREADS)
    multiply_fragments(const bf16 *a, Weights b, bf16 *c, Sizes s) {
    float sums[STRIPS][EIGHTS][4] = {};
    for (Cursor<EIGHTS> at(a, b, s); at.slabs_left > 0; at.move_on()) {
        const Slab slab = {{at.codes[0], at.codes[32], at.codes[64], at.codes[96]}, *at.scales};
        add_slab<Unpack>(sums, slab, at.load_inputs());
    }
    shared_memory<SumsOfWarps<EIGHTS>>().add_up(sums, c, s);
}

template <typename Shared, typename Kernel> static void launch_on_slabs(Kernel kernel, Job *job) {
    const Sizes s = job->sizes;
    const dim3 blocks(blocks_for(s.n, SLAB), blocks_for(s.m, ROWS_OF_A));
    kernel<<<blocks, SLAB_THREADS, allow_shared_memory<Shared>(kernel)>>>(job->a, job->repacked,
                                                                          job->c, s);
    HANDLE_ERROR(cudaGetLastError());
}

template <typename Unpack> static void launch_fragments(Job *job) {
    if (job->sizes.m <= 8)
        return launch_on_slabs<SumsOfWarps<1>>(multiply_fragments<Unpack, 1>, job);
    launch_on_slabs<SumsOfWarps<2>>(multiply_fragments<Unpack, 2>, job);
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
        const __nv_bfloat162 steps = __hsub2(pair_from(bits), __float2bfloat162_rn(128 + ZERO));
        return bits_of(__hmul2(steps, __bfloat162bfloat162(scale)));
    }
};

// ---- prefetched
// A warp of `bits` has no load on its way while it multiplies. Here cp.async fetches its next slab
// meanwhile. Each thread reads back only what it asked for itself, so no barrier is needed.

template <int EIGHTS> union Staging {
    struct {
        Codes codes[CODES_IN_A_SLAB][SLAB_THREADS];
        Scales scales[SLAB_THREADS];
    } next;
    SumsOfWarps<EIGHTS> sums; // at the end
};

template <int EIGHTS>
static __global__ void __launch_bounds__(SLAB_THREADS)
    multiply_prefetched(const bf16 *a, Weights b, bf16 *c, Sizes s) {
    auto &shared = shared_memory<Staging<EIGHTS>>();
    Cursor<EIGHTS> at(a, b, s);
    Inputs<EIGHTS> next_inputs = {};
    const auto start_fetch = [&] {
        if (at.slabs_left <= 0) return;
        next_inputs = at.load_inputs();
        for (int i = 0; i < CODES_IN_A_SLAB; i++)
            cp_async((bf16 *)&shared.next.codes[i][threadIdx.x], (const bf16 *)&at.codes[32 * i],
                     true);
        cp_async(shared.next.scales[threadIdx.x].of_row, at.scales->of_row, true);
        cp_async_commit();
    };
    float sums[STRIPS][EIGHTS][4] = {};
    start_fetch();
    while (at.slabs_left > 0) {
        const Inputs<EIGHTS> inputs = next_inputs;
        cp_async_wait<0>();
        Slab slab;
        for (int i = 0; i < CODES_IN_A_SLAB; i++)
            slab.codes[i] = shared.next.codes[i][threadIdx.x];
        slab.scales = shared.next.scales[threadIdx.x];
        at.move_on();
        start_fetch();
        add_slab<ByBits>(sums, slab, inputs);
    }
    __syncthreads();
    shared.sums.add_up(sums, c, s);
}

static void launch_prefetched(Job *job) {
    if (job->sizes.m <= 8) return launch_on_slabs<Staging<1>>(multiply_prefetched<1>, job);
    launch_on_slabs<Staging<2>>(multiply_prefetched<2>, job);
}

// ---- tuned
// Each 16 rows of A unpack all of B again. With many rows it is cheaper to unpack it once.

enum { MANY_ROWS = 128 };

static void launch_tuned(Job *job) {
    if (job->generation < AMPERE)
        return (job->sizes.m > ROWS_OF_A ? launch_unpacked : launch_registers)(job);
    (job->sizes.m > MANY_ROWS ? launch_unpacked : launch_prefetched)(job);
}
