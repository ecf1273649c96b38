// Adds up what the running launch demands of each part of a GPU, and gets its estimate.
#ifndef EMU_DEMAND_H
#define EMU_DEMAND_H

#include "device/memory/region.h"
#include "device/threads/grid.h"
#include "estimate.h"
#include "reports/counts.h"

// The most bytes that one instruction moves for a lane.
enum { WIDEST_ACCESS = 16 };

// How many iterations nvcc joins, in a loop that it unrolls in part.
enum { PARTIAL_UNROLLING = 4 };

// What the estimate needs to know of a request, besides its addresses.
typedef struct Circumstances {
    const Region *region;
    uint64_t weight; // how many requests it stands for
    uint8_t warp;
    uint8_t unrolling; // an EmuUnrolling, of the loop that it is in
    bool starts_round; // a load that could not be asked for along with the one before
    bool is_on_reals;  // an atomic
    bool is_async;     // a load by cp.async
} Circumstances;

void demand_begin_launch(const Grid *grid);
void demand_begin_block(uint64_t weight);
void demand_end_block(void);

// Adds the request's costs to the counts of its instruction.
void demand_add_access(Counts *counts, const Request *request, const Circumstances *how);

// For the copy engine, the texture units and the tensor cores, which have no lanes.
void demand_add_span(const Region *region, uintptr_t address, size_t bytes, bool is_store,
                     const Circumstances *how);

// `counts` is as in emu/arithmetic.h.
void demand_add_arithmetic(uint64_t counts, unsigned lanes, const Circumstances *how);
void demand_add_shuffle(const Circumstances *how);
void demand_add_products(double flops, bool is_wgmma, const Circumstances *how);
void demand_add_wait_for_copies(size_t batches_left, const Circumstances *how);

// The local arrays that a thread has in scope.
void demand_note_locals(const EmuLocal *local);

Estimate demand_end_launch(const Counts *counts);

#endif
