// The happens-before relation: whether one access is sure to come before another, on any GPU.
//
// Within a block, a barrier orders two accesses. Otherwise the first thread must pass a fence and
// then write a flag, and the second must read that flag, with an atomic or a volatile read.
// Arriving at a named barrier, a cluster's or an mbarrier counts as the first half of that, and
// passing it as the second.
#ifndef EMU_ORDERING_H
#define EMU_ORDERING_H

#include "device/threads/block.h"

// Who made an access, and when. The clock ticks at each barrier, fence and write.
typedef struct Epoch {
    uint32_t who; // the block's serial number, from 1, and then 10 bits for the thread
    uint32_t time;
} Epoch;
enum { THREAD_BITS = 10 };

extern uint32_t ordering_clock;
extern _Thread_local uint32_t ordering_serial, ordering_last_barrier;

void ordering_start_grid(void);
bool ordering_is_near_overflow(void); // then call ordering_start_grid again
void ordering_start_block(uint64_t number);
void ordering_barrier(void);

void ordering_publish(void);             // at a write that others may learn of
void ordering_release(SyncPoint *point); // a fence, and then such a write
void ordering_acquire(uint32_t time);    // of the write that the running thread has learned of

// Whether the running thread has learned of some write that came after this.
bool ordering_has_heard_since(Epoch earlier);
bool ordering_precedes_by_other_means(Epoch earlier);

// wgmma.wait_group tells a warp only that its own reads are done. The second call says whether the
// running thread has nothing more than that to go on, for a read that such a wait has recorded.
void ordering_note_wgmma_wait(const SyncPoint *meeting);
bool ordering_rests_on_own_wait(Epoch read);

// The number of the epoch's block within the grid.
uint64_t ordering_block_number(Epoch epoch);

static inline Epoch ordering_now(void) {
    return (Epoch){ordering_serial << THREAD_BITS | emu_block->thread->number, ordering_clock};
}

static inline unsigned epoch_thread(Epoch epoch) {
    return epoch.who % MAX_BLOCK_THREADS;
}

static inline bool is_this_block(Epoch epoch) {
    return epoch.who >> THREAD_BITS == ordering_serial;
}

// The blocks of a cluster start one after another, and so have neighbouring serial numbers.
static inline bool is_this_cluster(Epoch epoch) {
    return (epoch.who >> THREAD_BITS) - (ordering_serial - emu_block->rank) <
           emu_block->cluster->size;
}

static inline bool is_before_barrier(const Epoch *epoch) {
    return epoch->who >> THREAD_BITS == ordering_serial && epoch->time < ordering_last_barrier;
}

static inline bool ordering_precedes(Epoch earlier, Epoch now) {
    return earlier.who == 0 || earlier.who == now.who || is_before_barrier(&earlier) ||
           ordering_precedes_by_other_means(earlier);
}

#endif
