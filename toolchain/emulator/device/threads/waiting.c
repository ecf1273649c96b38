// The calls by which a kernel's thread waits for others of its block.
#include "barrier.h"
#include "scheduler.h"
#include "warp.h"

__attribute__((noinline)) static void wait_at_barrier(EmuSite site) {
    barrier_arrive(block_current_thread(), site);
    block_wait();
}

// Most threads find others here already, and another ready to run. They go straight on to it.
void emu_barrier(const char *file, int line) {
    Block *block = emu_block;
    if (UNLIKELY(!block || !emu_cursor.stepping || block->is_instrumented || !block->ready.first ||
                 block->barrier.site.line != line || block->barrier.site.file != file)) {
        wait_at_barrier((EmuSite){file, line});
        return;
    }
    block->barrier.count++;
    block->thread->state = THREAD_AT_BARRIER;
    queue_add(&block->barrier.waiting, block->thread);
    block_resume_next(block);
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
    const LaneCall *call =
        warp_arrive(block_current_thread(),
                    (LaneCall){site, operation, mask, source_lane % WARP_SIZE, value, 0});
    block_wait();
    return call->result;
}
