#include "counts.h"

#include <stdlib.h>

// How many different values of value / grain the lanes have. They come in order, more often than
// not.
static unsigned distinct(const Request *request, unsigned lanes, unsigned shift,
                         uint64_t found[WARP_SIZE]) {
    unsigned count = 0;
    uint64_t greatest = 0;
    FOR_EACH_LANE (lane, lanes) {
        const uint64_t value = request->values[lane] >> shift;
        unsigned i = value > greatest ? 0 : count;
        while (i > 0 && found[i - 1] != value)
            i--;
        if (i == 0) found[count++] = value;
        greatest = GREATER(greatest, value);
    }
    return count;
}

// The most words that one bank must serve.
static unsigned wavefronts(const Request *request, unsigned lanes) {
    uint64_t found[WARP_SIZE];
    const unsigned shift =
        request->bytes <= BANK_BYTES ? 2 : (unsigned)__builtin_ctz(request->bytes);
    unsigned in_bank[BANKS] = {0}, most = 0;
    for (unsigned i = distinct(request, lanes, shift, found); i-- > 0;) {
        const unsigned count = ++in_bank[(found[i] << shift) / BANK_BYTES % BANKS];
        most = GREATER(most, count);
    }
    return most;
}

static bool lanes_pair_up(const Request *request, unsigned partner) {
    FOR_EACH_LANE (lane, request->lanes)
        if (request->lanes >> (lane ^ partner) & 1 &&
            request->values[lane] != request->values[lane ^ partner])
            return false;
    return true;
}

// Wide accesses are served half or a quarter of a warp at a time, unless pairs of lanes load alike.
static void count_shared(const Request *request, unsigned *actual, unsigned *ideal) {
    unsigned group = request->bytes <= BANK_BYTES
                         ? WARP_SIZE
                         : GREATER(WARP_SIZE * BANK_BYTES / request->bytes, 1);
    if (group < WARP_SIZE && (request->kind == SHARED_LOADS || request->kind == GLOBAL_LOADS) &&
        (lanes_pair_up(request, 1) || lanes_pair_up(request, 2)))
        group *= 2;
    for (unsigned first = 0; first < WARP_SIZE; first += group) {
        const unsigned lanes = request->lanes & (unsigned)(((1ull << group) - 1) << first);
        *actual += wavefronts(request, lanes);
        *ideal += lanes != 0;
    }
}

int64_t request_stride(const Request *request) {
    int64_t steps[WARP_SIZE];
    unsigned count = 0;
    FOR_EACH_LANE (lane, request->lanes & request->lanes >> 1)
        steps[count++] = (int64_t)(request->values[lane + 1] - request->values[lane]);
    for (unsigned i = 0; i < count; i++) {
        unsigned alike = 0;
        for (unsigned j = 0; j < count; j++)
            alike += steps[j] == steps[i];
        if (2 * alike > count) return llabs(steps[i]);
    }
    return 0;
}

unsigned request_wavefronts(const Request *request) {
    unsigned actual = 0, ideal = 0;
    count_shared(request, &actual, &ideal);
    return actual;
}

unsigned request_lanes_near(const Request *request, unsigned lanes, unsigned bytes) {
    const uint64_t first = request->values[__builtin_ctz(lanes)];
    unsigned near = 0;
    FOR_EACH_LANE (lane, lanes)
        near |= (unsigned)((request->values[lane] ^ first) < bytes) << lane;
    return near;
}

static uint64_t add_access(Counts *counts, const Request *request, uint64_t weight) {
    unsigned actual = 0, ideal = 0;
    if (request->kind < SHARED_LOADS) {
        uint64_t found[WARP_SIZE];
        actual = distinct(request, request->lanes, __builtin_ctz(SECTOR_BYTES), found);
        ideal = LESSER(actual,
                       (__builtin_popcount(request->lanes) * request->bytes + SECTOR_BYTES - 1) /
                           SECTOR_BYTES);
    } else {
        count_shared(request, &actual, &ideal);
    }
    counts->of[request->kind + PIECES] += weight * actual;
    counts->of[request->kind + IDEAL_PIECES] += weight * ideal;
    return actual - ideal;
}

// A warp takes a loop as often as its slowest lane. One lane that goes its own way at an `if`, to
// store a total, say, is how CUDA is written, and so counts as divergence but not as waste.
static uint64_t add_branch(Counts *counts, const Request *request, uint64_t weight) {
    const uint64_t lanes = (uint64_t)__builtin_popcount(request->lanes);
    uint64_t found[WARP_SIZE], sum = 0, most = 0;
    const unsigned ways = distinct(request, request->lanes, 0, found);
    FOR_EACH_LANE (lane, request->lanes) {
        sum += request->values[lane];
        most = GREATER(most, request->values[lane]);
    }
    const uint64_t fewer = LESSER(sum, lanes - sum);
    const uint64_t idle = request->is_loop ? most * lanes - sum : fewer > 1 ? lanes - sum : 0;
    counts->of[DIVERGENT_BRANCHES] += weight * (ways - 1);
    counts->of[IDLE_LANE_STEPS] += weight * idle;
    if (request->is_loop) {
        counts->of[BRANCHES] += weight * most;
        counts->of[WARP_STEPS] += weight * most;
        counts->of[LANE_STEPS] += weight * sum;
    }
    return idle;
}

uint64_t counts_add_request(Counts *counts, const Request *request, uint64_t weight) {
    const unsigned lanes = (unsigned)__builtin_popcount(request->lanes);
    counts->of[request->kind] += weight;
    counts->of[WARP_STEPS] += weight;
    counts->of[LANE_STEPS] += weight * lanes;
    if (request->kind < ATOMIC_REQUESTS) return add_access(counts, request, weight);
    if (request->kind >= TEXTURE_REQUESTS) return 0;
    if (request->kind == BRANCHES) return add_branch(counts, request, weight);

    uint64_t found[WARP_SIZE];
    const unsigned addresses = distinct(request, request->lanes, 0, found);
    if (request->kind == ATOMIC_REQUESTS) {
        counts->of[ATOMICS] += weight * lanes;
        counts->of[ATOMIC_COLLISIONS] += weight * (lanes - addresses);
        return lanes - addresses;
    }
    counts->of[CONSTANT_DIFFERING] += weight * (addresses > 1);
    counts->of[CONSTANT_ADDRESSES] += weight * addresses;
    return addresses - 1;
}
