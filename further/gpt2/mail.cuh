// How the blocks of one kernel pass a vector to each other, with no barrier between them.
//
// A barrier for the whole grid takes three trips to the L2 cache: one for the stores to arrive, one
// to count the blocks, and one to load. Here the values are their own flags. Each place starts out
// empty and is written once, and a reader loads it again and again until it is not empty.
#pragma once

#include "fused.cuh"

namespace persistent {

// A NaN, so that no number is taken for it. cudaMemset can write it.
static constexpr unsigned EMPTY = 0xFFFFFFFF;

// A value that is that very NaN becomes another, or its readers would wait for ever.
static DEVICE_INLINE void post(float *place, float value) {
    atomicExch(reinterpret_cast<unsigned *>(place), min(__float_as_uint(value), EMPTY - 1));
}

// A plain load could be answered by this multiprocessor's own cache for ever. This goes to L2.
static DEVICE_INLINE bool has_come(const float *place, Four &four) {
    unsigned a, b, c, d;
    asm volatile("ld.relaxed.gpu.global.v4.u32 {%0, %1, %2, %3}, [%4];"
                 : "=r"(a), "=r"(b), "=r"(c), "=r"(d)
                 : "l"(place)
                 : "memory");
    four = {__uint_as_float(a), __uint_as_float(b), __uint_as_float(c), __uint_as_float(d)};
    return max(max(a, b), max(c, d)) != EMPTY;
}

// Waits for four values from each of the places. All their loads are in flight at once.
template <int COUNT>
static DEVICE_INLINE Several<Four, COUNT> receive(const float *const (&places)[COUNT]) {
    Several<Four, COUNT> got;
    for (bool has_all = false; !has_all;) {
        has_all = true;
#pragma unroll
        for (int i = 0; i < COUNT; i++)
            has_all &= has_come(places[i], got.values[i]);
    }
    return got;
}

static DEVICE_INLINE Four receive_four(const float *place) {
    const float *const places[] = {place};
    return receive(places).values[0];
}

} // namespace persistent
