// What the profile counts. The words are Nsight Compute's: see docs/profile.md.
#ifndef EMU_COUNTS_H
#define EMU_COUNTS_H

#include "support/base.h"

// Each of the four kinds of access has three counts, in this order.
enum { REQUESTS, PIECES, IDEAL_PIECES }; // a piece is a sector, or a wavefront

typedef enum Counter {
    GLOBAL_LOADS = 0,
    GLOBAL_STORES = 3,
    SHARED_LOADS = 6,
    SHARED_STORES = 9,
    ATOMIC_REQUESTS = 12,
    ATOMICS,
    ATOMIC_COLLISIONS, // lanes whose address another lane of the request has
    CONSTANT_REQUESTS,
    CONSTANT_DIFFERING, // requests for more than one address
    CONSTANT_ADDRESSES,
    BRANCHES,
    DIVERGENT_BRANCHES,
    BARRIERS,
    TEXTURE_REQUESTS, // this and the next two have no addresses
    MATRIX_REQUESTS,
    BULK_COPIES,
    WARP_STEPS, // requests and branches together
    LANE_STEPS,
    IDLE_LANE_STEPS, // lost to a branch that divides a warp
    ARITHMETIC,      // only a kind of request: see demand.h

    // What a line costs in the estimate.
    L1_COST,       // in wavefronts, without those of shared loads and stores
    L2_COST,       // in sectors
    CONSTANT_COST, // in lookups
    BRANCH_COST,   // in instructions
    LOADED_BYTES,
    SPANNED_BYTES,   // from the lowest address that is loaded to the highest, in each launch
    REPEATED_STORES, // to an address that the thread has stored to before

    FIRST_REGISTERED, // see counter.h
    COUNTERS = FIRST_REGISTERED + 8,
} Counter;

typedef struct Counts {
    uint64_t of[COUNTERS];
} Counts;

static inline void counts_add(Counts *total, const Counts *more, uint64_t weight) {
    for (int i = 0; i < COUNTERS; i++)
        total->of[i] += weight * more->of[i];
}

static inline double counts_active_lanes(const Counts *counts) {
    return counts->of[WARP_STEPS] ? (double)counts->of[LANE_STEPS] / (double)counts->of[WARP_STEPS]
                                  : 0;
}

static inline uint64_t counts_waste(const Counts *counts, Counter access) {
    return counts->of[access + PIECES] - counts->of[access + IDEAL_PIECES];
}

// One warp's execution of one load, store, atomic or branch.
typedef struct Request {
    Counter kind; // the first of its counters
    bool is_loop;
    unsigned lanes, bytes;
    uint64_t values[WARP_SIZE]; // each lane's address; for a branch, its side or its iterations
} Request;

// Adds what the request costs on a GPU, `weight` times. Returns its waste, in its own unit.
uint64_t counts_add_request(Counts *counts, const Request *request, uint64_t weight);

// The step from one lane's address to the next's, if most lanes have it. Otherwise 0.
int64_t request_stride(const Request *request);

// How many turns the banks of shared memory, or of L1, need to serve it.
unsigned request_wavefronts(const Request *request);

// Those of `lanes` whose addresses are in the same aligned `bytes` as the first one's.
unsigned request_lanes_near(const Request *request, unsigned lanes, unsigned bytes);

enum { SECTOR_BYTES = 32, BANKS = 32, BANK_BYTES = 4 };

#endif
