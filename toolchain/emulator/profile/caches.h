// Works out which of a launch's requests L1 serves, which L2 does, and which go to memory.
//
// Within a block, it remembers each sector. Blocks are only sampled, so between them it goes by
// the span of each array that they touch: a span that fits in L2 comes from memory once.
#ifndef EMU_CACHES_H
#define EMU_CACHES_H

#include "device/memory/region.h"
#include "estimate.h"
#include "reports/counts.h"

// The slowest place that a request must wait for. New data is in L2 if another block fetched it.
typedef enum Level { IN_L1, IN_L2, NEW_TO_BLOCK } Level;

typedef struct Served {
    Level level;
    unsigned wavefronts, l2_traffic;
    bool is_scattered; // as by a table of indices
} Served;

// `warps` share each of the `multiprocessors` that are busy, and `shared_bytes` of its L1.
void caches_begin_launch(double multiprocessors, double warps, double shared_bytes);
void caches_begin_block(void);
Served caches_serve(const Request *request, const Region *region, unsigned warp, double weight);

// Where the data that is new to a block comes from, as shares of it. The rest is in L2.
typedef struct Origins {
    double memory, l1;
} Origins;

// Adds to the launch's demand.
Origins caches_end_launch(void);

#endif
