// The calls by which a kernel's thread waits for others of its block.
#include "scheduler.h"
#include "warp.h"

void emu_barrier(const char *file, int line) {
    block_current_thread();
    block_wait_at((EmuStop){{file, line}, EMU_AT_BARRIER, 0});
}

// The next barrier cannot open until every thread has read these votes.
EmuVotes emu_voting_barrier(bool vote, const char *file, int line) {
    block_current_thread();
    emu_block->barrier.votes.yes += vote;
    emu_block->barrier.votes.no += !vote;
    emu_barrier(file, line);
    return emu_block->barrier.last_votes;
}

int64_t emu_warp(EmuWarpOperation operation, unsigned mask, int64_t value, unsigned source_lane,
                 EmuSite site) {
    Thread *thread = block_current_thread();
    thread->value = value;
    thread->source_lane = source_lane % WARP_SIZE;
    block_wait_at((EmuStop){site, (int)operation, mask});
    return thread->value;
}

void emu_require_whole_warp(EmuSite site) {
    Collective meeting = {.needs_every_lane = true};
    emu_warp(EMU_COLLECTIVE, ~0u, (intptr_t)&meeting, 0, site);
}
