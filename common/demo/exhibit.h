// What a harness shows to the grader, by way of the emulator's witness.
#ifndef LADDER_EXHIBIT_H
#define LADDER_EXHIBIT_H

#include "compare.h"

typedef enum ExhibitRole {
    EXHIBIT_PLAN,     // a lesson's trials, as lines of "key = value"
    EXHIBIT_INPUT,    // an array that the answer is given
    EXHIBIT_START,    // what the next output holds before the answer runs, if not poison
    EXHIBIT_PARTS,    // what the kernels left, where the harness adds that up to get the result
    EXHIBIT_RESULT,   // the grader takes this from the answer's run,
    EXHIBIT_EXPECTED, // and this from a run that has no answer in it
} ExhibitRole;

typedef struct Exhibit {
    ExhibitRole role;
    ElementType type;
    size_t width; // of a picture
    Tolerance tolerance;
    char name[32];
} Exhibit;

// With no grader these do nothing. See emu/witness.h.
void exhibit_watch(void);
void exhibit_show(Exhibit label, const void *data, size_t bytes);

#endif
