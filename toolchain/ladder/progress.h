// Which exercises are done. That follows from the learner's files: the cache only saves marking
// a file twice, and remembers how many hints have been shown.
#ifndef LADDER_PROGRESS_H
#define LADDER_PROGRESS_H

#include <sys/types.h>

#include "toolchain/support/exercises.h"

// Exits with a message if no exercise has this name.
const Exercise *exercise_asked_for(const char *word);

// A file of the course, as it can be opened from the current folder.
const char *path_in_course(const char *file);

// The grader at work on one exercise, in another process.
typedef struct Check {
    const Exercise *exercise;
    const char *key; // of the files that it started with
    pid_t grader;    // 0 once it has ended
    int output;
    int status;          // then, as `ladder grade` gives it
    const char *verdict; // and what that printed
} Check;

Check check_start(const Exercise *exercise);
bool check_has_ended(Check *check, bool waits);
void check_stop(Check *check);
Check check_now(const Exercise *exercise);

// Marks the file if the cache does not know it.
bool is_done(const Exercise *exercise);
size_t count_done(void);
size_t count_exercises(void);

// The first that is not done from `start` on, and then from the beginning. Null if all are.
const Exercise *first_to_do(const Exercise *start);

// The one that `ladder learn` is showing, and otherwise the first to do.
const Exercise *current_exercise(void);
void announce_current(const Exercise *exercise);

size_t hints_shown(const Exercise *exercise);
void show_one_more_hint(const Exercise *exercise);

#endif
