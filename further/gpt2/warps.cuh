// What one warp of the persistent kernel works out. A lane has two neighbouring columns of 64.
#pragma once

#include "common/ptx/exp2.cuh"
#include "plan.cuh"

namespace persistent {

// This lane's two columns of a row, or zeros past its end.
static DEVICE_INLINE float2 pair_in(const float *row, int columns, int left = 0) {
    const int column = left + 2 * lane_index();
    return load_if<float2>(column < columns, &row[column]);
}

// ---- A tile times 64 values
// The tensor cores take bfloat16s, and a B of 8 columns where we have one. So a float is split into
// three bfloat16s that add up to it, and each of those has a column.

enum { TERMS = 3 };

struct __align__(16) Terms {
    __nv_bfloat162 pairs[TERMS][TILE_COLUMNS / 2 + 4]; // padded, for the banks
};

// A B for each 16 of the values.
struct Factor {
    Fragment halves[2];
};

static DEVICE_INLINE Factor factor_of(float2 x, Terms &terms) {
#pragma unroll
    for (auto &term : terms.pairs) {
        const __nv_bfloat162 rounded = __float22bfloat162_rn(x);
        term[lane_index()] = rounded;
        x = {x.x - __low2float(rounded), x.y - __high2float(rounded)};
    }
    __syncwarp();
    const __nv_bfloat162 *term = terms.pairs[min(lane_index() % 8, TERMS - 1u)];
    const bf16 *row = reinterpret_cast<const bf16 *>(term) + lane_index() / 8 * 8;
    return {{ldmatrix(row), ldmatrix(row + 32)}};
}

// Stores each row's sum, `pitch` apart.
static DEVICE_INLINE void multiply(const Fragment *tile, const Factor &x, float *out, int pitch) {
#pragma unroll
    for (int top = 0; top < TILE_ROWS; top += 16, tile += 4) {
        float sums[4] = {};
#pragma unroll
        for (int k = 0; k < 4; k++) {
            const unsigned *pairs = &x.halves[k / 2].pairs[k % 2 * 2];
            mma_sync(sums, tile[k], pairs[0], pairs[1]);
        }
        for (int i = 0; i < 4; i += 2) { // the third term is in the next lane
            const float sum = sums[i] + sums[i + 1] + __shfl_down_sync(~0u, sums[i], 1);
            if (lane_index() % 4 == 0) out[(top + row_of_sum(i)) * pitch] = sum;
        }
    }
}

// gelu_of, with its tanh written as one fast exponential.
static DEVICE_INLINE float quick_gelu_of(float x) {
    return __fdividef(x, 1 + __expf(-2 * 0.7978845608f * (x + 0.044715f * x * x * x)));
}

// ---- Attention, with a head's keys split among all the warps of its group

enum { KEYS_EACH = 3, KEYS_IN_A_ROUND = GROUP * WARPS * KEYS_EACH };

// A part is an online softmax over some of the keys: its mix, its largest score and its total.
enum { LARGEST = WIDEST_HEAD, TOTAL, PART };

// One lane's share of a part.
struct Mixing {
    float2 mix = {};
    float largest = -FLT_MAX, total = 0; // not infinity, since a warp may have no key at all

    template <int COUNT> DEVICE_INLINE void join(const Mixing (&others)[COUNT]) {
        const float before = largest;
#pragma unroll
        for (const Mixing &other : others)
            largest = fmaxf(largest, other.largest);
        const float shrink = two_to_the(before - largest);
        mix = {mix.x * shrink, mix.y * shrink};
        total *= shrink;
#pragma unroll
        for (const Mixing &other : others) {
            const float weight = two_to_the(other.largest - largest);
            mix = {mix.x + weight * other.mix.x, mix.y + weight * other.mix.y};
            total += weight * other.total;
        }
    }

    // Neighbouring lanes store neighbouring floats, which travel to another block together.
    template <typename Store> DEVICE_INLINE void store(Store store_at) const {
        store_at(lane_index(), mix.x);
        store_at(32 + lane_index(), mix.y);
        if (lane_index() < 2) store_at(LARGEST + lane_index(), lane_index() ? total : largest);
    }
};

template <int COUNT> static DEVICE_INLINE Mixing joined(const float *parts) {
    Mixing all, each[COUNT];
#pragma unroll
    for (int i = 0; i < COUNT; i++) {
        const float *part = &parts[i * PART];
        each[i] = {{part[lane_index()], part[32 + lane_index()]}, part[LARGEST], part[TOTAL]};
    }
    all.join(each);
    return all;
}

struct Attention {
    Cache cache; // from this head's first column
    int newest, columns, width;
    int first = (blockIdx.x % GROUP * WARPS + threadIdx.x / 32) * KEYS_EACH;
    float2 k[KEYS_EACH] = {}, v[KEYS_EACH] = {};

    DEVICE_INLINE void load_round() {
#pragma unroll
        for (int i = 0; i < KEYS_EACH; i++) {
            const int cached = i < newest - first ? columns : 0;
            k[i] = pair_in(&cache.keys[(first + i) * width], cached);
            v[i] = pair_in(&cache.values[(first + i) * width], cached);
        }
    }

    // The first round has been loaded. The warp that has the newest key puts it in the cache.
    DEVICE_INLINE Mixing attend(const float *qkv) {
        const float2 q = pair_in(qkv, columns), new_k = pair_in(qkv + columns, columns),
                     new_v = pair_in(qkv + 2 * columns, columns);
        const float scale = (float)M_LOG2E * rsqrtf(columns); // e^x is 2^(x log2 e)
        Mixing all;
        while (first <= newest) {
            if (newest < first + KEYS_EACH && 2 * (int)lane_index() < columns) {
                reinterpret_cast<float2 *>(&cache.keys[newest * width])[lane_index()] = new_k;
                reinterpret_cast<float2 *>(&cache.values[newest * width])[lane_index()] = new_v;
            }
            Mixing keys[KEYS_EACH];
#pragma unroll
            for (int i = 0; i < KEYS_EACH; i++) {
                if (first + i == newest) k[i] = new_k, v[i] = new_v;
                const float score = sum_of_warp(q.x * k[i].x + q.y * k[i].y) * scale;
                keys[i] = {v[i], first + i <= newest ? score : -INFINITY, 1};
            }
            all.join(keys);
            first += KEYS_IN_A_ROUND;
            if (first <= newest) load_round();
        }
        return all;
    }
};

} // namespace persistent
