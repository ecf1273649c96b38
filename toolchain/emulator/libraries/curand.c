// cuRAND from the host. As there, many sequences take turns to give the numbers.
#include <curand.h>
#include <emu/random.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/call.h"
#include "work.h"

static const size_t sequences_of[] = {
    [EMU_XORWOW] = 4096, [EMU_MRG32K3A] = 81920, [EMU_PHILOX] = 65536};

struct curandGenerator_st {
    EmuGenerator kind;
    bool is_on_host, has_started;
    cudaStream_t stream;
    unsigned long long seed;
    unsigned long long position; // in turns, or for Philox in numbers
    EmuRandom states[];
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
    const EmuGenerator kind = generator->kind;
    const size_t sequences = sequences_of[kind];
    EmuRandom state = emu_random_start(kind, generator->seed);
    emu_random_skip(kind, &state, 0, generator->position / sequences);
    for (size_t i = 0; i < sequences; i++, emu_random_skip(kind, &state, 1, 0)) {
        generator->states[i] = state;
        emu_random_skip(kind, &generator->states[i], 0, i < generator->position % sequences);
    }
    generator->has_started = true;
}

// The state that gives the next number, or pair. Philox gives four numbers at each turn, and can go
// straight to any of them.
static EmuRandom *take_turn(const Draw *draw) {
    curandGenerator_t generator = draw->generator;
    const size_t sequences = sequences_of[generator->kind];
    if (generator->kind != EMU_PHILOX) {
        if (!generator->has_started) start(generator);
        return &generator->states[generator->position++ % sequences];
    }
    const unsigned long long turn = generator->position / 4,
                             number = turn / sequences * 4 + generator->position % 4;
    generator->position += draw->shape == NORMAL ? 2 : 1;
    *generator->states = emu_random_start(EMU_PHILOX, generator->seed);
    emu_random_skip(EMU_PHILOX, generator->states, turn % sequences,
                    number * (draw->element_bytes / sizeof(unsigned)));
    return generator->states;
}

static void store(const Draw *draw, size_t i, double value) {
    if (draw->element_bytes == sizeof(float))
        ((float *)draw->out)[i] = (float)value;
    else
        ((double *)draw->out)[i] = value;
}

static void compute(const void *arguments) {
    const Draw *draw = arguments;
    const EmuGenerator kind = draw->generator->kind;
    const bool is_wide = draw->element_bytes == sizeof(double);
    for (size_t i = 0; i < draw->count; i++) {
        EmuRandom *state = take_turn(draw);
        if (draw->shape == BITS) ((unsigned *)draw->out)[i] = emu_random_bits(kind, state);
        if (draw->shape == UNIFORM) store(draw, i, emu_random_uniform(kind, state, is_wide));
        if (draw->shape != NORMAL) continue;
        const double2 pair = emu_random_normals(kind, state, is_wide);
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
    if (type == CURAND_RNG_PSEUDO_MTGP32 || type == CURAND_RNG_PSEUDO_MT19937)
        give_up("the emulator lacks cuRAND's generator CURAND_RNG_PSEUDO_%s. It has XORWOW, "
                "MRG32K3A and PHILOX4_32_10.",
                type == CURAND_RNG_PSEUDO_MTGP32 ? "MTGP32" : "MT19937");
    const EmuGenerator kind = type == CURAND_RNG_PSEUDO_MRG32K3A        ? EMU_MRG32K3A
                              : type == CURAND_RNG_PSEUDO_PHILOX4_32_10 ? EMU_PHILOX
                                                                        : EMU_XORWOW;
    if (kind == EMU_XORWOW && type != CURAND_RNG_PSEUDO_DEFAULT && type != CURAND_RNG_PSEUDO_XORWOW)
        return CURAND_STATUS_TYPE_ERROR;
    *generator = zeroed(1, sizeof **generator + sequences_of[kind] * sizeof(EmuRandom));
    (*generator)->kind = kind;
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
