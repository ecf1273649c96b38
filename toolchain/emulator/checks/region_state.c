#include "region_state.h"

#include "events/listener.h"

size_t region_state_offset;

static void reserve(void) {
    region_state_offset = attachment_reserve(ON_REGIONS, sizeof(RegionState));
}

LISTENER(.program_starting = reserve);
