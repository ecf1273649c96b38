// A lesson's drills and its exercise, as its exercises.ini lists them.
#ifndef SUPPORT_EXERCISES_H
#define SUPPORT_EXERCISES_H

#include "course.h"

typedef struct Exercise {
    const char *name; // the lesson's own, or for a drill such as LESSON-guard
    const char *file; // within a course
    const Lesson *lesson;
    bool is_drill;
    List hints;

    // What a right result is not enough to show. Any may be null or empty.
    const char *task;  // in words
    const char *trial; // the options with which `needs` are counted
    List needs;        // as an assignment's goal has them
    List uses;         // names that the answer must have

    const char *starter; // the fingerprint of the file as it is given
} Exercise;

// In the course's order. They are read from the installed course. The last has no name.
const Exercise *all_exercises(void);

// By its name or its file, or by its lesson's folder. Null if there is none.
const Exercise *exercise_named(const char *word);

// Where a drill has a gap.
#define GAP_WORD "FILL_IN"

// It is the same for two texts that differ only in spaces and comments.
const char *fingerprint_of(const char *source);

// What the lesson's exercise.cuh must hold for its program to run this drill.
const char *drill_as_exercise(const char *file);

#endif
