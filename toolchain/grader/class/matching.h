// Matches a roster with those who handed something in.
#ifndef GRADER_MATCHING_H
#define GRADER_MATCHING_H

#include "../marking/marking.h"
#include "roster.h"

// A team gives way to its members, who follow one another and share its files. Anyone else on the
// roster who has no files is added too.
void match_roster(Marking *marking, const Roster *roster);

#endif
