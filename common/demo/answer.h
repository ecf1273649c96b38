// One run at a friendly size proves little, so a learner's answer is run again, with every check
// on.
#ifndef LADDER_ANSWER_H
#define LADDER_ANSWER_H

#include "state.h"

// Unless a size was given, an answer that has passed must pass the trials that marking has too.
// For one that is wrong already, this shows the race or the overrun behind that, if there is one.
void answer_examine(Row *row);

#endif
