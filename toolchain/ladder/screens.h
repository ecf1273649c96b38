// What `ladder learn` and `ladder hint` print.
#ifndef LADDER_SCREENS_H
#define LADDER_SCREENS_H

#include "toolchain/support/exercises.h"

// Such as "[###...] 3 of 60 done", as a line.
const char *progress_bar(void);

// Its name, its lesson, its file, and the comment that starts the file.
void print_exercise(const Exercise *exercise);

void print_hint(const Exercise *exercise, size_t index);

// `current` may be null.
void print_list(const Exercise *current);
void print_list_as_json(const Exercise *current);

#endif
