// Sends a ladder's or a trial's arrays to the grader, in the emulator's trace.
#ifndef LADDER_TRACE_H
#define LADDER_TRACE_H

#include "compare.h"

typedef enum ArrayRole {
    ROLE_PLAN,     // a lesson's trials, as lines of "key = value"
    ROLE_INPUT,    // an array that the answer is given
    ROLE_START,    // what the next output holds before the answer runs, if not poison
    ROLE_PARTS,    // what the kernels left, where the harness adds that up to get the result
    ROLE_RESULT,   // the grader takes this from the answer's run,
    ROLE_EXPECTED, // and this from a run that has no answer in it
    ROLE_RETURNED, // nothing: the answer has returned, and any further copies are the harness's
    ROLE_CHECKED,  // nothing: the trial's own checker judges the next output
    ROLE_FAULT,    // what that checker has found wrong, in words
} ArrayRole;

typedef struct ArrayLabel {
    ArrayRole role;
    ElementType type;
    Sides sides; // for an input, the width is its elements
    Tolerance tolerance;
    char name[64];
} ArrayLabel;

// Where a checker finds the answer's output of this number, counted from 0.
#define RESULT_FILE ".result%d"

// With no grader these do nothing. After the first, launches are in the trace too.
void trace_launches(void);

// For a drawing, which then opens there. The element may be null.
void trace_wrong_result(const void *element, const char *text);

void trace_send(ArrayLabel label, const void *data, size_t bytes);

#endif
