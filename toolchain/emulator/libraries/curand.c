// As in cuRAND, the numbers come from 4096 sequences, one after another.
#include <curand.h>
#include <emu/random.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/call.h"
#include "work.h"

enum { SEQUENCES = 4096 };

struct curandGenerator_st {
    bool is_on_host, has_started;
    cudaStream_t stream;
    unsigned long long seed, position;
    EmuXorwow states[SEQUENCES];
};

typedef enum Shape { BITS, UNIFORM, NORMAL } Shape;

typedef struct Draw {
    curandGenerator_t generator;
    Shape shape;
    void *out;
    size_t count, element_bytes;
    double mean, deviation;
} Draw;

static void start(curandGenerator_t generator) {
    EmuXorwow state =
        emu_xorwow_skip(emu_xorwow_seed(generator->seed), 0, generator->position / SEQUENCES);
    for (size_t i = 0; i < SEQUENCES; i++, state = emu_xorwow_skip(state, 1, 0))
        generator->states[i] = emu_xorwow_skip(state, 0, i < generator->position % SEQUENCES);
    generator->has_started = true;
}

static double uniform(const Draw *draw, EmuXorwow *state) {
    const unsigned bits = emu_xorwow_next(state);
    return draw->element_bytes == sizeof(float) ? emu_uniform(bits)
                                                : emu_uniform_double(bits, emu_xorwow_next(state));
}

static void store(const Draw *draw, size_t i, double value) {
    if (draw->element_bytes == sizeof(float))
        ((float *)draw->out)[i] = (float)value;
    else
        ((double *)draw->out)[i] = value;
}

static void compute(const void *arguments) {
    const Draw *draw = arguments;
    curandGenerator_t generator = draw->generator;
    if (!generator->has_started) start(generator);
    for (size_t i = 0; i < draw->count; i++) {
        EmuXorwow *state = &generator->states[generator->position++ % SEQUENCES];
        if (draw->shape == BITS) ((unsigned *)draw->out)[i] = emu_xorwow_next(state);
        if (draw->shape == UNIFORM) store(draw, i, uniform(draw, state));
        if (draw->shape != NORMAL) continue;
        const double radial = uniform(draw, state);
        const double2 pair = emu_normal_pair(radial, uniform(draw, state));
        store(draw, i++, draw->mean + draw->deviation * pair.x);
        store(draw, i, draw->mean + draw->deviation * pair.y);
    }
}

static curandStatus_t submit(Draw draw) {
    if (!draw.generator) return CURAND_STATUS_NOT_INITIALIZED;
    if (draw.shape == NORMAL && draw.count % 2) {
        library_refuse("Normal numbers come in pairs, so the count must be even.");
        return CURAND_STATUS_LENGTH_NOT_MULTIPLE;
    }
    LibraryWork work = {
        compute,
        {operand("its output", USE_WRITE, draw.out, draw.element_bytes, (long)draw.count, 1, 0)},
        {0}};
    memcpy(work.arguments, &draw, sizeof draw);
    if (!draw.generator->is_on_host)
        return library_submit(work, draw.generator->stream, HOST_GOES_ON)
                   ? CURAND_STATUS_SUCCESS
                   : CURAND_STATUS_LAUNCH_FAILURE;
    compute(&draw);
    return CURAND_STATUS_SUCCESS;
}

static curandStatus_t create(curandGenerator_t *generator, curandRngType_t type, bool is_on_host) {
    if (type < CURAND_RNG_PSEUDO_DEFAULT || type > CURAND_RNG_PSEUDO_PHILOX4_32_10)
        return CURAND_STATUS_TYPE_ERROR;
    *generator = zeroed(1, sizeof **generator);
    (*generator)->is_on_host = is_on_host;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandCreateGenerator(curandGenerator_t *generator, curandRngType_t type) {
    return create(generator, type, false);
}
curandStatus_t curandCreateGeneratorHost(curandGenerator_t *generator, curandRngType_t type) {
    return create(generator, type, true);
}

curandStatus_t curandDestroyGenerator(curandGenerator_t generator) {
    if (!generator) return CURAND_STATUS_NOT_INITIALIZED;
    free(generator);
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream) {
    if (!generator) return CURAND_STATUS_NOT_INITIALIZED;
    generator->stream = stream;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset) {
    if (!generator) return CURAND_STATUS_NOT_INITIALIZED;
    generator->position = offset;
    generator->has_started = false;
    return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator,
                                                  unsigned long long seed) {
    if (!generator) return CURAND_STATUS_NOT_INITIALIZED;
    generator->seed = seed;
    return curandSetGeneratorOffset(generator, generator->position);
}

#define GENERATES(name, T, shape)                                                                  \
    curandStatus_t name(curandGenerator_t generator, T out[], size_t count) {                      \
        API_CALL();                                                                                \
        return submit((Draw){generator, shape, out, count, sizeof *out, 0, 0});                    \
    }
#define GENERATES_NORMAL(name, T)                                                                  \
    curandStatus_t name(curandGenerator_t generator, T out[], size_t count, T mean, T deviation) { \
        API_CALL();                                                                                \
        return submit((Draw){generator, NORMAL, out, count, sizeof *out, mean, deviation});        \
    }
GENERATES(curandGenerate, unsigned, BITS)
GENERATES(curandGenerateUniform, float, UNIFORM)
GENERATES(curandGenerateUniformDouble, double, UNIFORM)
GENERATES_NORMAL(curandGenerateNormal, float)
GENERATES_NORMAL(curandGenerateNormalDouble, double)
