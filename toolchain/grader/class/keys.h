// Names, ids and headings in a form in which two ways to write one of them are equal.
#ifndef GRADER_KEYS_H
#define GRADER_KEYS_H

#include "toolchain/support/text.h"

// Only letters and digits, in lower case. A spreadsheet may have made 04101 into 4,101.00.
const char *key_of(const char *text);

// How many letters must be added, dropped or changed to turn one into the other.
size_t edit_distance(const char *a, const char *b);

#endif
