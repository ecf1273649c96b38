// The sizes and values at which an answer to the exercise is tried.
#ifndef LADDER_PLAN_H
#define LADDER_PLAN_H

#include <stddef.h>

typedef struct Trial {
    char options[256]; // such as "--size 33 --causal"
} Trial;

size_t plan_trial_count(void);

// Where marking draws a number from a range, this takes an odd one from its middle.
Trial plan_trial(size_t number);

void plan_send_to_grader(void);

#endif
