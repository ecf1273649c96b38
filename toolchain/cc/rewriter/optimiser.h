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

// An expression for the EmuUnrolling of a `for`, whose header opens here.
const char *optimiser_unrolling(const Tokens *tokens, int opening);

// Whether that loop, which stops before `end`, would run as often with an empty body.
bool optimiser_ends_by_its_counter(const Token *at, int opening, int end);

#endif
