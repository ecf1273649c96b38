// Random numbers that are the same on every machine.
#include "state.h"

// The finaliser of SplitMix64.
static uint64_t mix(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

uint32_t demo_random_bits(uint64_t index) {
    return (uint32_t)(mix(mix(demo_run.settings.seed) + (index + 1) * 0x9E3779B97F4A7C15) >> 32);
}

float demo_random_float(uint64_t index) {
    return (float)(demo_random_bits(index) >> 8) / (1 << 24);
}

// glibc's generator adds the values from 31 and 3 steps ago, and drops the sum's lowest bit.
enum { LONG_LAG = 31, SHORT_LAG = 3, DISCARDED = 310 };
static uint32_t recent[LONG_LAG];
static uint64_t steps;

static uint32_t next_value(void) {
    uint32_t *oldest = &recent[(steps + SHORT_LAG) % LONG_LAG];
    *oldest += recent[steps++ % LONG_LAG];
    return *oldest >> 1;
}

static void seed_recent_values(uint32_t seed) {
    int64_t value = (int32_t)(seed ? seed : 1);
    for (int i = 0; i < LONG_LAG; i++) {
        recent[i] = (uint32_t)value;
        value = (value * 16807 % INT32_MAX + INT32_MAX) % INT32_MAX;
    }
    for (int i = 0; i < DISCARDED; i++)
        next_value();
}

float demo_next_uniform(void) {
    const uint64_t seed = demo_run.settings.seed;
    if (steps == 0) seed_recent_values((uint32_t)(seed ^ seed >> 32));
    return (float)((double)next_value() / INT32_MAX);
}
