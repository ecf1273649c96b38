// Whether one access is sure to happen before another, on any GPU and in any order of threads.
#ifndef EMU_ORDERING_H
#define EMU_ORDERING_H

#include <stdbool.h>
#include <stdint.h>

// Who made an access, and when. The clock ticks at each barrier and each atomic operation.
typedef struct Moment {
    uint32_t block; // counts up through all launches; 0 means never
    uint32_t time;
    uint16_t thread;
} Moment;

void ordering_start_grid(void);
void ordering_start_block(void);
void ordering_barrier(void);
void ordering_warp_barrier(unsigned warp, unsigned lanes);

// The running thread does an atomic operation on a location last so updated at `previous`.
void ordering_atomic(Moment previous);

Moment ordering_now(void);
bool ordering_precedes_now(Moment earlier);

// The moment's block, counted from the start of this grid.
uint32_t ordering_block_number(Moment moment);

#endif
