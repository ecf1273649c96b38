// Predicts what nvcc's optimiser does to loops and branches, so that the profile's counts match a
// GPU's. Nothing here changes what a program computes.
#ifndef CC_OPTIMISER_H
#define CC_OPTIMISER_H

#include "tokens.h"

// Where the two sides of an `if` start, and the position after the second.
typedef struct Arms {
    int then_first, else_first, end;
} Arms;

// Marks a load that starts both arms, and a store that ends both: nvcc makes one of each pair.
void optimiser_mark_arms(Token *at, Arms arms, bool is_guarded);

// Whether the header of a `for`, which opens here, has constant bounds.
bool optimiser_unrolls(const Token *at, int opening);

#endif
