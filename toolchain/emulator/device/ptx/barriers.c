// PTX's named barriers, at which only some warps of a block need meet, a wide tile's, and a
// cluster's.
#include "device/threads/scheduler.h"
#include "device/threads/sleep.h"
#include "state.h"

typedef struct Arrival {
    Collective collective;
    NamedBarrier *barrier;
    unsigned expected, phase;
    bool vote;
} Arrival;

static unsigned threads_of_live_warps(void) {
    unsigned threads = 0;
    for (unsigned warp = 0; warp * WARP_SIZE < emu_block->size; warp++)
        threads += emu_block->warps[warp].live ? WARP_SIZE : 0;
    return threads;
}

static void open_if_complete(NamedBarrier *barrier) {
    if (!barrier->arrived || barrier->arrived < LESSER(barrier->expected, threads_of_live_warps()))
        return;
    *barrier = (NamedBarrier){
        .phase = barrier->phase + 1, .last_votes = barrier->votes, .passed = barrier->arrivals};
    sleep_note_progress();
}

static void arrive(Collective *const lanes[WARP_SIZE], unsigned group) {
    const Arrival *first = (const Arrival *)lanes[__builtin_ctz(group)];
    NamedBarrier *barrier = first->barrier;
    FOR_EACH_LANE (lane, group) {
        Arrival *arrival = (Arrival *)lanes[lane];
        arrival->phase = barrier->phase;
        ++*(arrival->vote ? &barrier->votes.yes : &barrier->votes.no);
    }
    barrier->expected = first->expected;
    barrier->arrived += WARP_SIZE;
    open_if_complete(barrier);
}

static EmuVotes meet(const Call *call, unsigned number, unsigned expected, bool vote) {
    if (number >= NAMED_BARRIERS || expected % WARP_SIZE || !expected)
        call_refuse(call, "invalid PTX operand",
                    "A block has barriers 0 to 15, and each waits for whole warps.",
                    "It asks barrier %u to wait for %u threads.", number, expected);
    NamedBarrier *barrier = &ptx_state_for_waiting()->barriers[number];
    Arrival arrival = {{arrive, false}, barrier, expected, 0, vote};
    ANNOUNCE_IN(emu_block, thread_releasing, &barrier->arrivals);
    call_with_warp(call, &arrival.collective);
    if (HAS(arrive)) return (EmuVotes){0};
    for (; barrier->phase == arrival.phase; open_if_complete(barrier))
        if (block_sleep(call->instruction->site, AT_PLAIN_BARRIER))
            call_refuse(call, "divergent barrier",
                        "Check the count, and that the other warps name the same barrier. A GPU "
                        "would hang.",
                        "Barrier %u waits for %u threads, and only %u have come.", number,
                        LESSER(expected, threads_of_live_warps()), barrier->arrived);
    ANNOUNCE_IN(emu_block, thread_acquiring, &barrier->passed);
    return barrier->last_votes;
}

// Barrier 0 for the whole block is the one of __syncthreads().
static EmuVotes meet_whole_block(const Call *call, bool vote) {
    block_current_thread();
    ++*(vote ? &emu_block->barrier.votes.yes : &emu_block->barrier.votes.no);
    block_wait_at((EmuStop){call->instruction->site, EMU_AT_BARRIER, true});
    return emu_block->barrier.last_votes;
}

// bar.red has a result first, and a vote last.
void ptx_barrier(Call *call) {
    const unsigned number = (unsigned)OPERAND(HAS(red));
    const bool has_count = call->operand_count > (HAS(red) ? 3 : 1),
               vote = HAS(red) && OPERAND(call->operand_count - 1);
    const EmuVotes votes =
        number == 0 && !has_count
            ? meet_whole_block(call, vote)
            : meet(call, number, has_count ? (unsigned)OPERAND(HAS(red) + 1) : MAX_BLOCK_THREADS,
                   vote);
    if (HAS(red))
        OPERAND(0) = (uint64_t)(HAS(popc) ? votes.yes : HAS(and) ? !votes.no : !!votes.yes);
}

static void open_tile_if_complete(NamedBarrier *barrier, unsigned first, unsigned threads) {
    unsigned live = 0;
    for (unsigned t = first; t < LESSER(first + threads, emu_block->size); t += WARP_SIZE)
        live += (unsigned)__builtin_popcount(emu_block->warps[t / WARP_SIZE].live);
    if (barrier->arrived < live) return;
    *barrier = (NamedBarrier){.phase = barrier->phase + 1, .passed = barrier->arrivals};
    sleep_note_progress();
}

void emu_tile_barrier(unsigned threads, const char *file, int line) {
    const unsigned first = own_thread() / threads * threads;
    NamedBarrier *barrier = &ptx_state_for_waiting()->tiles[(first + threads / 2) / WARP_SIZE];
    const unsigned phase = barrier->phase;
    ANNOUNCE_IN(emu_block, thread_releasing, &barrier->arrivals);
    barrier->arrived++;
    for (;;) {
        if (barrier->phase == phase) open_tile_if_complete(barrier, first, threads);
        if (barrier->phase != phase) break;
        if (!block_sleep((EmuSite){file, line}, AT_PLAIN_BARRIER)) continue;
        finding_begin(FATAL, "divergent barrier", at_site((EmuSite){file, line}));
        finding_say("Only %u of the tile's %u threads have come.", barrier->arrived, threads);
        finding_end_fatal("Every thread of the tile must reach it. A GPU would hang.");
    }
    ANNOUNCE_IN(emu_block, thread_acquiring, &barrier->passed);
}

void ptx_cluster_arrive(Call *call) {
    (void)call;
    emu_cluster_arrive();
}

void ptx_cluster_wait(Call *call) {
    emu_cluster_wait(call->instruction->site.file, call->instruction->site.line);
}
