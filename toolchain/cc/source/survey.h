// Learns what a program needs, from the preprocessor's tokens and its list of files. So a comment
// or a false #if counts for nothing, and a header that a macro names counts like any other.
#ifndef CC_SURVEY_H
#define CC_SURVEY_H

#include "program.h"

// Fills in the program's needs, target and dependencies, and leaves its sources preprocessed.
void survey_program(Program *program);

#endif
