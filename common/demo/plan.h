// Tells the grader at which sizes and values to try an answer to the exercise.
#ifndef LADDER_PLAN_H
#define LADDER_PLAN_H

void plan_exhibit(void);

#endif
