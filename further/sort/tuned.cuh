// The end of sort's ladder. Advanced, and safe to skip.
#pragma once

#include "kernels.cuh"

// ---- staged
// In `digits` a warp's 32 keys go to 32 places, and its warps take turns. Here a block first orders
// its part in shared memory, with counters for each warp. Keys with one digit then leave side by
// side.

enum { DIGITS = 256 };

// The lanes that have this digit. Eight votes are quicker than one __match_any_sync.
static __device__ unsigned lanes_alike(unsigned digit) {
    unsigned alike = 0xFFFFFFFF;
#pragma unroll
    for (int bit = 0; bit < 8; bit++) {
        const bool is_set = digit & 1 << bit;
        const unsigned votes = __ballot_sync(0xFFFFFFFF, is_set);
        alike &= is_set ? votes : ~votes;
    }
    return alike;
}

// Returns the next place for this digit, in the order of the lanes, and moves it on.
static __device__ unsigned take_place(unsigned *next, unsigned digit) {
    const unsigned alike = lanes_alike(digit), lower = alike & ((1u << threadIdx.x % WARP) - 1);
    const unsigned first = next[digit];
    __syncwarp();
    if (!lower) next[digit] = first + __popc(alike);
    __syncwarp();
    return first + __popc(lower);
}

// Thread d turns each warp's count of digit d into where its first such key goes, from `start` on.
static __device__ void counts_to_places(unsigned next[WARPS][DIGITS], unsigned start) {
    for (int warp = 0; warp < WARPS; warp++) {
        const unsigned count = next[warp][threadIdx.x];
        next[warp][threadIdx.x] = start;
        start += count;
    }
}

static __device__ unsigned count_of_own_digit(unsigned next[WARPS][DIGITS]) {
    unsigned count = 0;
    for (int warp = 0; warp < WARPS; warp++)
        count += next[warp][threadIdx.x];
    return count;
}

static __global__ void move_keys_staged(Pass pass) {
    __shared__ unsigned next[WARPS][DIGITS], ordered[PART], offsets[DIGITS];
    const unsigned warp = threadIdx.x / WARP, lane = threadIdx.x % WARP;
    for (int digit = lane; digit < DIGITS; digit += WARP)
        next[warp][digit] = 0;
    const unsigned place_in_all = first_place(pass); // which has a barrier

    // The last part is filled with the largest key, which sorts to its end.
    const size_t first = (size_t)blockIdx.x * PART;
    unsigned keys[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        const size_t i = first + (warp * ROUNDS + round) * WARP + lane;
        keys[round] = i < pass.n ? pass.from[i] : ~0u;
        atomicAdd(&next[warp][digit_of(pass, keys[round])], 1);
    }
    __syncthreads();
    const unsigned place_in_part = sum_before(count_of_own_digit(next));
    counts_to_places(next, place_in_part);
    offsets[threadIdx.x] = place_in_all - place_in_part;
    __syncthreads();
    for (const unsigned key : keys)
        ordered[take_place(next[warp], digit_of(pass, key))] = key;
    __syncthreads();
    for (unsigned i = threadIdx.x; i < PART && first + i < pass.n; i += THREADS)
        pass.to[offsets[digit_of(pass, ordered[i])] + i] = ordered[i];
}

static void launch_staged(Job *job) {
    radix_sort(job, 8, move_keys_staged);
}

// ---- tuned
// `staged` reads the keys twice in each pass, once to count and once to move. Here one kernel
// counts all four digits at the start, since their totals do not depend on the order. A block then
// learns where its keys go by looking back at what earlier tiles post, as in scan. This is
// Onesweep.

enum { PASSES = 4, KEYS = 32 };
enum { TILE = KEYS * THREADS };

// A flag above a count, in one word, so that a reader gets both or neither. Each pass has larger
// flags than the last, so the posts need no clearing between them.
typedef unsigned long long Post;

struct Board {
    unsigned totals[PASSES][DIGITS], tickets[WARP];
};

static __global__ void __launch_bounds__(1024)
    count_all_digits(const unsigned *keys, size_t n, Board *board) {
    const int COPIES = 8; // of each counter, so that fewer lanes meet in a bank
    __shared__ unsigned counts[PASSES * DIGITS][COPIES];
    for (int copy = 0; copy < COPIES; copy++)
        counts[threadIdx.x][copy] = 0;
    __syncthreads();
    const auto count = [&](unsigned key) {
        for (int pass = 0; pass < PASSES; pass++)
            atomicAdd(&counts[pass * DIGITS + (key >> 8 * pass & 255)][threadIdx.x % COPIES], 1);
    };
    const size_t thread = blockIdx.x * blockDim.x + threadIdx.x;
    for (size_t i = thread; i < n / 4; i += gridDim.x * blockDim.x) {
        const uint4 four = ((const uint4 *)keys)[i];
        count(four.x), count(four.y), count(four.z), count(four.w);
    }
    if (thread < n % 4) count(keys[n - 1 - thread]);
    __syncthreads();
    unsigned total = 0;
    for (int copy = 0; copy < COPIES; copy++)
        total += counts[threadIdx.x][copy];
    atomicAdd(&board->totals[threadIdx.x / DIGITS][threadIdx.x % DIGITS], total);
}

static __device__ Post flag(int pass, bool is_of_all_so_far) {
    return (Post)(2 * pass + 1 + is_of_all_so_far) << 32;
}

// `posts` is this tile's for the thread's digit. Returns how many such keys earlier tiles have.
static __device__ unsigned look_back(const volatile Post *posts, int pass) {
    unsigned before = 0;
    for (Post post = 0; post < flag(pass, true); before += (unsigned)post) {
        posts -= DIGITS;
        do
            post = *posts;
        while (post < flag(pass, false));
    }
    return before;
}

// Blocks start in no fixed order, so each draws a ticket, and waits only for those that are
// running.
static __global__ void __launch_bounds__(THREADS, 4)
    sweep(const unsigned *__restrict__ from, unsigned *to, size_t n, int pass, Board *board) {
    __shared__ unsigned ticket, next[WARPS][DIGITS], ordered[TILE], offsets[DIGITS];
    const unsigned thread = threadIdx.x, warp = thread / WARP, lane = thread % WARP;
    const auto digit_in = [=](unsigned key) { return __byte_perm(key, 0, 0x4440 + pass); };
    if (thread == 0) ticket = atomicAdd(&board->tickets[pass], 1);
    for (int digit = lane; digit < DIGITS; digit += WARP)
        next[warp][digit] = 0;
    __syncthreads();

    // The last tile is filled with the largest key, which sorts to its end.
    const unsigned count = (unsigned)min(n - (size_t)ticket * TILE, (size_t)TILE),
                   first = warp * KEYS * WARP + lane;
    from += (size_t)ticket * TILE + first;
    unsigned keys[KEYS];
    for (int k = 0; k < KEYS; k++)
        keys[k] = first + k * WARP < count ? from[k * WARP] : ~0u;
    // Written as digit_in is, nvcc would keep these digits for later, and run out of registers.
    for (int k = 0; k < KEYS; k++)
        atomicAdd(&next[warp][keys[k] >> 8 * pass & 255], 1);
    __syncthreads();

    // From here, thread d also looks after digit d. It posts early, so that later tiles wait less.
    volatile Post *post = (Post *)(board + 1) + (size_t)ticket * DIGITS + thread;
    const unsigned in_tile = count_of_own_digit(next);
    if (ticket > 0) *post = flag(pass, false) | in_tile;
    const unsigned start = sum_before(in_tile);
    counts_to_places(next, start);
    unsigned before = ticket > 0 ? 0 : sum_before(board->totals[pass][thread]);
    __syncthreads();

#pragma unroll
    for (int k = 0; k < KEYS; k++)
        ordered[take_place(next[warp], digit_in(keys[k]))] = keys[k];
    if (ticket > 0) before = look_back(post, pass);
    *post = flag(pass, true) | (before + in_tile);
    offsets[thread] = before - start;
    __syncthreads();

    for (int k = 0; k < KEYS; k++) {
        const unsigned i = k * THREADS + thread, key = ordered[i];
        if (i < count) to[offsets[digit_in(key)] + i] = key;
    }
}

static void launch_tuned(Job *job) {
    const unsigned tiles = blocks_for(job->n, TILE);
    Board *board = (Board *)job->scratch;
    HANDLE_ERROR(cudaMemsetAsync(board, 0, sizeof(Board) + sizeof(Post) * DIGITS * tiles));
    count_all_digits<<<min(tiles, 1056u), PASSES * DIGITS>>>(job->in, job->n, board);
    const unsigned *from = job->in;
    for (int pass = 0; pass < PASSES; pass++) {
        unsigned *to = pass % 2 ? job->out : job->spare;
        sweep<<<tiles, THREADS>>>(from, to, job->n, pass, board);
        from = to;
    }
    HANDLE_ERROR(cudaGetLastError());
}
