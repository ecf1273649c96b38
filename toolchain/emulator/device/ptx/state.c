#include "state.h"

#include "device/threads/scheduler.h"

PtxState *ptx_state_for_waiting(void) {
    block_current_thread();
    PtxState *state = ptx_state_of(emu_block);
    if (state->serial == emu_block->serial) return state;
    state->serial = emu_block->serial;
    memset(state->barriers, 0, sizeof state->barriers);
    memset(state->tiles, 0, sizeof state->tiles);
    memset(state->warpgroups, 0, sizeof state->warpgroups);
    return state;
}
