// Saves each mark as soon as it is known, so that an interrupted marking can go on from there.
// A saved mark is used again only for the same answer, task, seed and caps.
#ifndef GRADER_STORE_H
#define GRADER_STORE_H

#include "submission.h"

// Also settles options.seed: that of the unfinished marking, if there is one.
void store_open(void);

void store_save(const Submission *submission, const Mark *mark);
bool store_load(Submission *submission);

// Where its drawing is kept, if its mark has a `drawn_trial`.
const char *store_drawing(const Submission *submission);

// For when the marking is complete, and its reports are written.
void store_discard(void);

#endif
