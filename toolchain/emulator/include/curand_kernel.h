// cuRAND in kernels. Every kind of state is an XORWOW here, so only that kind has a GPU's sequence.
#ifndef EMU__CURAND_KERNEL_H
#define EMU__CURAND_KERNEL_H

#include "curand.h"
#include "emu/random.h"

struct alignas(8) curandStateXORWOW {
    EmuXorwow generator;
    int has_spare, has_double_spare;
    double spare, double_spare;
};
struct curandStatePhilox4_32_10 : curandStateXORWOW {};
struct curandStateMRG32k3a : curandStateXORWOW {};
typedef curandStateXORWOW curandState, curandState_t, curandStateXORWOW_t;
typedef curandStatePhilox4_32_10 curandStatePhilox4_32_10_t;
typedef curandStateMRG32k3a curandStateMRG32k3a_t;

// Each works on a copy, so that a finding about the state has the caller's line.
EMU_INLINE void curand_init(unsigned long long seed, unsigned long long sequence,
                            unsigned long long offset, curandState *state) {
    const curandState fresh = {emu_xorwow_skip(emu_xorwow_seed(seed), sequence, offset), 0, 0, 0,
                               0};
    *state = fresh;
}

EMU_INLINE void emu_skip(curandState *state, unsigned long long sequences,
                         unsigned long long numbers) {
    EmuXorwow own = state->generator;
    own = emu_xorwow_skip(own, sequences, numbers);
    state->generator = own;
}
EMU_INLINE void skipahead(unsigned long long numbers, curandState *state) {
    emu_skip(state, 0, numbers);
}
EMU_INLINE void skipahead_sequence(unsigned long long sequences, curandState *state) {
    emu_skip(state, sequences, 0);
}

EMU_INLINE unsigned curand(curandState *state) {
    EmuXorwow own = state->generator;
    const unsigned bits = emu_xorwow_next(&own);
    state->generator = own;
    return bits;
}

EMU_INLINE float curand_uniform(curandState *state) {
    return emu_uniform(curand(state));
}

EMU_INLINE double curand_uniform_double(curandState *state) {
    const unsigned low = curand(state);
    return emu_uniform_double(low, curand(state));
}

EMU_INLINE float2 curand_normal2(curandState *state) {
    const float radial = curand_uniform(state);
    const double2 pair = emu_normal_pair(radial, curand_uniform(state));
    return make_float2((float)pair.x, (float)pair.y);
}

EMU_INLINE double2 curand_normal2_double(curandState *state) {
    const double radial = curand_uniform_double(state);
    return emu_normal_pair(radial, curand_uniform_double(state));
}

EMU_INLINE float curand_normal(curandState *state) {
    if (!(state->has_spare ^= 1)) return (float)state->spare;
    const float2 pair = curand_normal2(state);
    state->spare = pair.y;
    return pair.x;
}

EMU_INLINE double curand_normal_double(curandState *state) {
    if (!(state->has_double_spare ^= 1)) return state->double_spare;
    const double2 pair = curand_normal2_double(state);
    state->double_spare = pair.y;
    return pair.x;
}

EMU_INLINE float curand_log_normal(curandState *state, float mean, float deviation) {
    return expf(mean + deviation * curand_normal(state));
}
EMU_INLINE double curand_log_normal_double(curandState *state, double mean, double deviation) {
    return exp(mean + deviation * curand_normal_double(state));
}

EMU_INLINE uint4 curand4(curandStatePhilox4_32_10 *state) {
    return {curand(state), curand(state), curand(state), curand(state)};
}
EMU_INLINE float4 curand_uniform4(curandStatePhilox4_32_10 *state) {
    return {curand_uniform(state), curand_uniform(state), curand_uniform(state),
            curand_uniform(state)};
}
EMU_INLINE float4 curand_normal4(curandStatePhilox4_32_10 *state) {
    return {curand_normal(state), curand_normal(state), curand_normal(state), curand_normal(state)};
}

#endif
