// The end of scan's ladder. Advanced, and safe to skip.
#pragma once

#include "kernels.cuh"

// ---- tuned
// Three kernels pass over the data twice. Here a block keeps its tile in registers, posts the
// tile's total, and looks back at what earlier tiles have posted until it knows all that came
// before.

enum { FOURS = 16, TILE = 4 * FOURS * THREADS }; // a thread holds 16 uint4s

// A flag above a sum, in one word, so that a reader gets both or neither and needs no fence.
typedef unsigned long long Post;
enum : Post { NOT_YET = 0, OF_THIS_TILE = 1ull << 32, OF_ALL_SO_FAR = 2ull << 32 };

// Each has a cache line to itself. Side by side, the waiting blocks' reads queue up: 17% slower.
struct Notice {
    volatile Post post;
    char padding[120];
};

struct Board {
    unsigned tickets, padding[31];
};

static __device__ unsigned sum_in_warp(unsigned value) {
    return __shfl_sync(0xFFFFFFFF, scan_in_warp(value), WARP - 1);
}

// One warp calls this, and looks at 32 tiles at a time. It returns the sum of all before `tile`.
static __device__ unsigned look_back(Notice *notices, int tile, unsigned total) {
    const int lane = threadIdx.x;
    if (lane == 0) notices[tile].post = OF_THIS_TILE | total;
    unsigned before = 0, complete = 0;
    for (int earlier = tile - 1 - lane; !complete; earlier -= WARP) {
        Post post = earlier < 0 ? OF_ALL_SO_FAR : NOT_YET;
        while (post == NOT_YET)
            post = notices[earlier].post;
        complete = __ballot_sync(0xFFFFFFFF, post >= OF_ALL_SO_FAR);
        const bool is_covered = complete & ((1u << lane) - 1); // by a nearer tile's sum
        before += sum_in_warp(is_covered ? 0 : (unsigned)post);
    }
    if (lane == 0) notices[tile].post = OF_ALL_SO_FAR | (before + total);
    return before;
}

static __device__ uint4 load_four(const unsigned *in, size_t i, size_t n) {
    return make_uint4(i < n ? in[i] : 0, i + 1 < n ? in[i + 1] : 0, i + 2 < n ? in[i + 2] : 0,
                      i + 3 < n ? in[i + 3] : 0);
}

static __device__ void store_four(unsigned *out, size_t i, size_t n, uint4 four) {
    if (i < n) out[i] = four.x;
    if (i + 1 < n) out[i + 1] = four.y;
    if (i + 2 < n) out[i + 2] = four.z;
    if (i + 3 < n) out[i + 3] = four.w;
}

// IS_WHOLE is fixed when it is compiled, so only the last tile pays for guards.
template <bool IS_WHOLE>
static __device__ void scan_tile(const unsigned *in, unsigned *out, size_t n, Notice *notices,
                                 int tile, unsigned *of_warp) {
    const int warp = threadIdx.x / WARP, lane = threadIdx.x % WARP;
    const size_t first = (size_t)tile * TILE + 4 * (warp * FOURS * WARP + lane);
    uint4 fours[FOURS];
    unsigned sum = 0;
    for (int f = 0; f < FOURS; f++) {
        const size_t i = first + 4 * WARP * f;
        fours[f] = IS_WHOLE ? *(const uint4 *)&in[i] : load_four(in, i, n);
        sum += fours[f].x + fours[f].y + fours[f].z + fours[f].w;
    }
    sum = sum_in_warp(sum);
    if (lane == 0) of_warp[warp] = sum;
    __syncthreads();

    if (warp == 0) { // turns each warp's total into the sum of all before that warp
        const unsigned own = lane < WARPS ? of_warp[lane] : 0, up_to_own = scan_in_warp(own);
        const unsigned before =
            look_back(notices, tile, __shfl_sync(0xFFFFFFFF, up_to_own, WARP - 1));
        if (lane < WARPS) of_warp[lane] = before + up_to_own - own;
    }
    __syncthreads();

    unsigned carried = of_warp[warp];
#pragma unroll
    for (int f = 0; f < FOURS; f++) {
        uint4 four = fours[f];
        const unsigned own = four.x + four.y + four.z + four.w, up_to_own = scan_in_warp(own);
        four.x += carried + up_to_own - own;
        four.y += four.x;
        four.z += four.y;
        four.w += four.z;
        carried += __shfl_sync(0xFFFFFFFF, up_to_own, WARP - 1);
        if (IS_WHOLE)
            *(uint4 *)&out[first + 4 * WARP * f] = four;
        else
            store_four(out, first + 4 * WARP * f, n, four);
    }
}

// Blocks start in no fixed order. So each draws a ticket for its tile, and then only ever waits for
// blocks that are running already.
static __global__ void __launch_bounds__(THREADS, 3)
    scan_tuned(const unsigned *__restrict__ in, unsigned *out, size_t n, Board *board) {
    __shared__ unsigned ticket, of_warp[WARPS];
    if (threadIdx.x == 0) ticket = atomicAdd(&board->tickets, 1);
    __syncthreads();
    Notice *notices = (Notice *)(board + 1);
    if ((size_t)(ticket + 1) * TILE <= n)
        scan_tile<true>(in, out, n, notices, ticket, of_warp);
    else
        scan_tile<false>(in, out, n, notices, ticket, of_warp);
}

static void launch_tuned(Job *job) {
    const unsigned tiles = blocks_for(job->n, TILE);
    HANDLE_ERROR(cudaMemsetAsync(job->scratch, 0, sizeof(Board) + tiles * sizeof(Notice)));
    scan_tuned<<<tiles, THREADS>>>(job->in, job->out, job->n, (Board *)job->scratch);
    HANDLE_ERROR(cudaGetLastError());
}
