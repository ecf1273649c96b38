#include "atomics.h"

#include <math.h>
#include <stdlib.h>

// Atomics within this many bytes wait in one queue, a sector at a time. It was fitted.
enum { PLACE_BYTES = 256 };

typedef struct HotPlace {
    uint64_t first_block;
    bool is_shared; // by several blocks, so that those outside the sample would use it too
    double in_sample, in_launch;
} HotPlace;

static Map places;

// Lanes with the same address go in turn, and different addresses in one sector go together.
static unsigned turns_in_sector(const Request *request, unsigned lanes) {
    unsigned most = 0;
    while (lanes) {
        const unsigned same = request_lanes_near(request, lanes, 1);
        most = GREATER(most, (unsigned)__builtin_popcount(same));
        lanes &= ~same;
    }
    return most;
}

void atomics_add(const Request *request, double weight, uint64_t block, double block_weight) {
    for (unsigned left = request->lanes; left;) {
        const unsigned lanes = request_lanes_near(request, left, SECTOR_BYTES);
        HotPlace **slot =
            (HotPlace **)map_slot(&places, request->values[__builtin_ctz(left)] / PLACE_BYTES);
        if (!*slot) (*slot = zeroed(1, sizeof **slot))->first_block = block;
        const double turns = weight * turns_in_sector(request, lanes);
        (*slot)->is_shared |= (*slot)->first_block != block;
        (*slot)->in_sample += turns / block_weight;
        (*slot)->in_launch += turns;
        left &= ~lanes;
    }
}

double atomics_end_launch(void) {
    double most = 0;
    for (size_t i = 0; i < places.capacity; i++) {
        HotPlace *place = places.entries[i].value;
        if (place) most = fmax(most, place->is_shared ? place->in_launch : place->in_sample);
        free(place);
    }
    map_clear(&places);
    return most;
}
