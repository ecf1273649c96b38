#include "barrier.h"

#include "call_stack.h"
#include "events/finding.h"

static const char advice[] =
    "Every thread of a block must reach the same __syncthreads(). Move it out of the branch "
    "or loop that only some of them take. On a GPU this may hang, or seem to work.";

static const Thread *first_waiting(void) {
    return &emu_block->threads[queue_front(&emu_block->at_barrier).first];
}

static _Noreturn void diagnose_skipped_barrier(const Barrier *barrier) {
    finding_begin_in(FATAL, "divergent barrier", at_site(barrier->site), first_waiting()->index);
    finding_say("This thread waits at the barrier, but others of its block went past it to the "
                "end of the kernel.");
    finding_end_fatal(advice);
}

static void describe_two_barriers(const Barrier *barrier, EmuSite site) {
    const Thread *other = first_waiting();
    if (block_same_site(site, barrier->site)) {
        const void *own_call, *other_call;
        call_stack_find_fork(emu_block->running->calls, other->fiber->calls, &own_call,
                             &other_call);
        finding_say("This thread came here through %s, but thread %s through %s. Each call is a "
                    "barrier of its own.",
                    place_text(at_code(own_call)).text, index_text(other->index).text,
                    place_text(at_code(other_call)).text);
    } else {
        finding_say("This thread waits here, but thread %s waits at another barrier, at %s.",
                    index_text(other->index).text, place_text(at_site(barrier->site)).text);
    }
}

// A GPU counts whole warps, wherever each waits. So it goes on if no warp is itself divided.
static void check_elsewhere(Barrier *barrier, Row threads, EmuSite site, bool is_elsewhere) {
    bool divides_a_warp = false;
    for (unsigned warp = threads.first / WARP_SIZE; warp * WARP_SIZE < threads.end; warp++) {
        const bool was_elsewhere = barrier->warps_elsewhere >> warp & 1;
        for (unsigned lane = 0; lane < WARP_SIZE && was_elsewhere != is_elsewhere; lane++)
            divides_a_warp |= queue_holds(&emu_block->at_barrier, warp * WARP_SIZE + lane);
        barrier->warps_elsewhere |= (unsigned)is_elsewhere << warp;
    }
    if (is_elsewhere) barrier->other_site = site;
    if (!divides_a_warp && (!is_elsewhere || !emu_block->is_announced)) return;
    if (!finding_begin(divides_a_warp ? FATAL : WARNING, "divergent barrier",
                       at_site(barrier->other_site)))
        return;
    describe_two_barriers(barrier, barrier->other_site);
    if (divides_a_warp) finding_end_fatal(advice);
    finding_end(advice);
}

// Threads that left by an early `return` are not waited for, as on today's GPUs.
void barrier_open_if_complete(void) {
    Block *block = emu_block;
    Barrier *barrier = &block->barrier;
    if (barrier->count == 0) return;
    if (block->someone_reached_end && !barrier->meets_any) diagnose_skipped_barrier(barrier);
    if (barrier->count < block->live) return;

    ANNOUNCE_IN(block, barrier_opened);
    for (Queue *waiting = &block->at_barrier; !queue_is_empty(waiting); waiting->front++)
        queue_add(&block->ready, queue_front(waiting));
    block->spinning.unchanged = block->idle_rounds = 0;
    *barrier = (Barrier){.last_votes = barrier->votes};
}

void barrier_arrive(Row threads, EmuSite site, bool meets_any) {
    Block *block = emu_block;
    Barrier *barrier = &block->barrier;
    const uint64_t call_path = block->is_instrumented ? call_stack_hash(block->running->calls) : 0;
    if (barrier->count == 0) {
        barrier->site = site;
        barrier->call_path = call_path;
    }
    barrier->count += row_length(threads);
    barrier->meets_any |= meets_any;
    const bool is_elsewhere =
        !block_same_site(site, barrier->site) || call_path != barrier->call_path;
    if (!barrier->meets_any && (is_elsewhere || barrier->warps_elsewhere))
        check_elsewhere(barrier, threads, site, is_elsewhere);
    ANNOUNCE_IN(block, barrier_reached, site);
    queue_add(&block->at_barrier, threads);
    barrier_open_if_complete();
}
