// cuRAND in kernels, with XORWOW, MRG32k3a and Philox.
#ifndef EMU__CURAND_KERNEL_H
#define EMU__CURAND_KERNEL_H

#include "curand.h"
#include "emu/random.h"

namespace emu {

template <EmuGenerator KIND> struct alignas(8) RandomState {
    EmuRandom generator;
    short has_spare, has_double_spare;
    double spare, double_spare;
};

// Each call works on a copy, so that a finding about the state has the caller's line.
template <EmuGenerator KIND, class Result, class... Parameters, class... Given>
EMU_INLINE Result draw(RandomState<KIND> *state,
                       Result (*function)(EmuGenerator, EmuRandom *, Parameters...),
                       Given... given) {
    EmuRandom own = state->generator;
    const Result result = function(KIND, &own, given...);
    state->generator = own;
    return result;
}

template <EmuGenerator KIND>
EMU_INLINE void skip(RandomState<KIND> *state, unsigned long long sequences,
                     unsigned long long numbers) {
    EmuRandom own = state->generator;
    emu_random_skip(KIND, &own, sequences, numbers);
    state->generator = own;
}

} // namespace emu

// They have the toolkit's sizes.
struct curandStateXORWOW : emu::RandomState<EMU_XORWOW> {};
struct curandStateMRG32k3a : emu::RandomState<EMU_MRG32K3A> {};
struct alignas(16) curandStatePhilox4_32_10 : emu::RandomState<EMU_PHILOX> {
    char unused[16];
};
typedef curandStateXORWOW curandState, curandState_t, curandStateXORWOW_t;
typedef curandStateMRG32k3a curandStateMRG32k3a_t;
typedef curandStatePhilox4_32_10 curandStatePhilox4_32_10_t;

#define EMU_FOR_ANY template <EmuGenerator KIND> EMU_INLINE
#define EMU_STATE emu::RandomState<KIND> *state

EMU_FOR_ANY void curand_init(unsigned long long seed, unsigned long long sequence,
                             unsigned long long offset, EMU_STATE) {
    emu::RandomState<KIND> fresh = {emu_random_start(KIND, seed), 0, 0, 0, 0};
    emu_random_skip(KIND, &fresh.generator, sequence, offset);
    *state = fresh;
}
EMU_FOR_ANY void skipahead(unsigned long long numbers, EMU_STATE) {
    emu::skip(state, 0, numbers);
}

// MRG32k3a calls ours subsequences, and has 2^51 of them in what it calls a sequence.
EMU_FOR_ANY void skipahead_sequence(unsigned long long sequences, EMU_STATE) {
    static_assert(KIND != EMU_MRG32K3A, "the emulator lacks skipahead_sequence for MRG32k3a");
    emu::skip(state, sequences, 0);
}
EMU_INLINE void skipahead_subsequence(unsigned long long sequences, curandStateMRG32k3a *state) {
    emu::skip(state, sequences, 0);
}

EMU_FOR_ANY unsigned curand(EMU_STATE) {
    return emu::draw(state, emu_random_bits);
}
EMU_FOR_ANY float curand_uniform(EMU_STATE) {
    return (float)emu::draw(state, emu_random_uniform, false);
}
EMU_FOR_ANY double curand_uniform_double(EMU_STATE) {
    return KIND == EMU_PHILOX ? (curand(state) + 1.0) / 4294967296.0
                              : emu::draw(state, emu_random_uniform, true);
}

EMU_FOR_ANY float2 curand_normal2(EMU_STATE) {
    const double2 pair = emu::draw(state, emu_random_normals, false);
    return make_float2((float)pair.x, (float)pair.y);
}
EMU_FOR_ANY double2 curand_normal2_double(EMU_STATE) {
    return emu::draw(state, emu_random_normals, true);
}
EMU_FOR_ANY float curand_normal(EMU_STATE) {
    if (!(state->has_spare ^= 1)) return (float)state->spare;
    const float2 pair = curand_normal2(state);
    state->spare = pair.y;
    return pair.x;
}
EMU_FOR_ANY double curand_normal_double(EMU_STATE) {
    if (!(state->has_double_spare ^= 1)) return state->double_spare;
    const double2 pair = curand_normal2_double(state);
    state->double_spare = pair.y;
    return pair.x;
}
EMU_FOR_ANY float curand_log_normal(EMU_STATE, float mean, float deviation) {
    return expf(mean + deviation * curand_normal(state));
}
EMU_FOR_ANY double curand_log_normal_double(EMU_STATE, double mean, double deviation) {
    return exp(mean + deviation * curand_normal_double(state));
}

#undef EMU_FOR_ANY
#undef EMU_STATE

EMU_INLINE uint4 curand4(curandStatePhilox4_32_10 *state) {
    return {curand(state), curand(state), curand(state), curand(state)};
}
EMU_INLINE float4 curand_uniform4(curandStatePhilox4_32_10 *state) {
    return {curand_uniform(state), curand_uniform(state), curand_uniform(state),
            curand_uniform(state)};
}
EMU_INLINE double2 curand_uniform2_double(curandStatePhilox4_32_10 *state) {
    return {emu::draw(state, emu_random_uniform, true), emu::draw(state, emu_random_uniform, true)};
}
EMU_INLINE float4 curand_normal4(curandStatePhilox4_32_10 *state) {
    const float2 first = curand_normal2(state), second = curand_normal2(state);
    return {first.x, first.y, second.x, second.y};
}

#endif
