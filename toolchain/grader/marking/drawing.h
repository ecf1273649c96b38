// Draws a failed answer's run, on the smallest trial that fails and is not hidden.
#ifndef GRADER_DRAWING_H
#define GRADER_DRAWING_H

#include "judge.h"

typedef struct DrawnTrial {
    const Trial *trial;
    const char *page; // null if there is nothing to show
} DrawnTrial;

// Only a learner's own verdict and a student's feedback have a place for one.
bool drawings_are_wanted(void);

DrawnTrial draw_smallest_failure(const Answer *answer);

#endif
