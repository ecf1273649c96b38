// Tells the grader at which sizes and values to try an answer to the exercise.
#ifndef LADDER_PLAN_H
#define LADDER_PLAN_H

void plan_send_to_grader(void);

#endif
