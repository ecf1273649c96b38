// Whether one access is sure to happen before another, on any GPU and in any order of threads.
//
// Within a block, a barrier orders them. Otherwise the first thread must pass a fence and then
// write somewhere, and the second must learn of that write, by an atomic or a volatile read.
#ifndef EMU_ORDERING_H
#define EMU_ORDERING_H

#include "threads/block.h"

// Who made an access, and when. The clock ticks at each barrier, fence and write.
typedef struct Moment {
    uint32_t who; // the block's serial number, from 1, and then 10 bits for the thread
    uint32_t time;
} Moment;
enum { THREAD_BITS = 10 };

extern uint32_t ordering_clock;
extern _Thread_local uint32_t ordering_serial, ordering_last_barrier;

void ordering_start_grid(void);
bool ordering_is_worn_out(void); // then start a grid again
void ordering_start_block(uint64_t number);
void ordering_barrier(void);
void ordering_warp_meets(unsigned warp, unsigned lanes, bool is_barrier);

void ordering_fence(bool whole_device);
void ordering_publish(void);          // at a write that others may learn of
void ordering_acquire(uint32_t time); // of the write that the running thread has learned of

// Whether the running thread has learned of some write that came after this.
bool ordering_has_heard_since(Moment earlier);
bool ordering_precedes_by_other_means(Moment earlier);

// The number of the moment's block within the grid.
uint64_t ordering_block_number(Moment moment);

static inline Moment ordering_now(void) {
    return (Moment){ordering_serial << THREAD_BITS | emu_block->thread->number, ordering_clock};
}

static inline unsigned moment_thread(Moment moment) {
    return moment.who % MAX_BLOCK_THREADS;
}

static inline bool is_this_block(Moment moment) {
    return moment.who >> THREAD_BITS == ordering_serial;
}

static inline bool is_before_barrier(const Moment *moment) {
    return moment->who >> THREAD_BITS == ordering_serial && moment->time < ordering_last_barrier;
}

static inline bool ordering_precedes(Moment earlier, Moment now) {
    return earlier.who == 0 || earlier.who == now.who || is_before_barrier(&earlier) ||
           ordering_precedes_by_other_means(earlier);
}

#endif
