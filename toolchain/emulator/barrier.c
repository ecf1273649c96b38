#include "barrier.h"

#include "block.h"
#include "diagnosis.h"
#include "races.h"

static const char advice[] =
    "Every thread of a block must reach the same __syncthreads(). Move it out of the branch "
    "or loop that only some of them take. On a GPU this may hang, or seem to work.";

static _Noreturn void diagnose_skipped_barrier(const Block *block) {
    const Thread *waiter = &block->threads[block->first_at_barrier];
    diagnosis_begin("divergent barrier", diagnosis_site(waiter->site).text, waiter->index);
    diagnosis_say("This thread waits at the barrier, but others of its block went past it to the "
                  "end of the kernel.");
    diagnosis_end(advice);
}

static _Noreturn void diagnose_two_barriers(const Thread *thread, const Thread *other) {
    diagnosis_begin("divergent barrier", diagnosis_site(thread->site).text, thread->index);
    diagnosis_say("This thread waits here, but thread %s waits at another barrier, at %s.",
                  diagnosis_index(other->index).text, diagnosis_site(other->site).text);
    diagnosis_end(advice);
}

// Threads that left by an early `return` are not waited for, as on today's GPUs.
void barrier_open_if_complete(void) {
    Block *block = emu_block;
    if (block->at_barrier == 0) return;
    if (block->someone_reached_end) diagnose_skipped_barrier(block);
    if (block->at_barrier < block->live) return;

    if (emu_sanitizing) races_barrier();
    for (unsigned t = 0; t < block->size; t++) {
        if (block->threads[t].state != THREAD_AT_BARRIER) continue;
        block->threads[t].result = block->votes.yes;
        block->threads[t].value = block->votes.no;
        block_wake(t);
    }
    block->at_barrier = 0;
    block->votes = (EmuVotes){0, 0};
}

EmuVotes emu_barrier(bool vote, EmuSite site) {
    Thread *thread = block_current_thread();
    Block *block = emu_block;
    thread->state = THREAD_AT_BARRIER;
    thread->site = site;
    if (block->at_barrier++ == 0) block->first_at_barrier = block->current;
    const Thread *first = &block->threads[block->first_at_barrier];
    if (!block_same_site(site, first->site)) diagnose_two_barriers(thread, first);

    block->votes.yes += vote;
    block->votes.no += !vote;
    barrier_open_if_complete();
    block_wait();
    return (EmuVotes){(int)thread->result, (int)thread->value};
}
