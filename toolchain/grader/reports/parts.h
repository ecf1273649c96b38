// The parts of a mark, in one list: each group of trials, each goal, and each penalty that it got.
#ifndef GRADER_PARTS_H
#define GRADER_PARTS_H

#include "../marking/marking.h"

typedef enum PartKind { GROUP, GOAL, PENALTY } PartKind;

typedef struct Part {
    PartKind kind;
    const char *name;
    double points, most; // a penalty's points are below 0
    const PartMark *mark;
} Part;

typedef struct Parts {
    Part items[MAX_GROUPS + MAX_GOALS + MAX_PENALTIES];
    size_t count;
} Parts;

Parts parts_of(const Submission *submission);

// Such as "passed" or "missed".
const char *part_outcome(const Part *part);

// What the student may read: nothing of a hidden trial but that it failed. It lasts until the next
// call.
const char *part_for_student(const Submission *submission, const Part *part);

#endif
