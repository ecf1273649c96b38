// Finds the place in global memory that gets the most atomics. L2 does those one after another.
#ifndef EMU_PROFILE_ATOMICS_H
#define EMU_PROFILE_ATOMICS_H

#include "reports/counts.h"

// `block` tells the blocks of the sample apart, and each stands for `block_weight` of them.
void atomics_add(const Request *request, double weight, uint64_t block, double block_weight);

// How many are made in turn at the busiest place.
double atomics_end_launch(void);

#endif
