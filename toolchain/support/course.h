// The lessons, the learner's copy of them, and the cache in which they are built.
#ifndef SUPPORT_COURSE_H
#define SUPPORT_COURSE_H

#include <stdint.h>

#include "text.h"

// ./run gives --checkout. The checkout is then the course, and its build folder is the cache.
extern bool in_checkout;

// `ladder` or `./run`, as the user typed it.
const char *typed_command(void);

typedef struct Lesson {
    const char *name, *folder; // the second is within a course, and ends with the first
    bool is_further;
    List flags; // that ladder-cc needs for it
} Lesson;

// In the order of share/cuda-ladder/lessons.txt. The last has no name.
const Lesson *all_lessons(void);

// By its name or its folder. Null if there is none.
const Lesson *lesson_named(const char *word);

const char *installed_course(void);

// The nearest folder, from the current one upwards, that holds a lesson. Null if none does.
const char *learners_course(void);

// Exits with a message if there is none.
void require_course(void);

// The learner's course if that has this lesson, and otherwise the installed one.
const char *course_with(const Lesson *lesson);

// Its program, within its course: ladder.cu, or NAME.cu if it is all there.
const char *lesson_source(const Lesson *lesson);

// For telling whether something in the cache is stale. The first is of the lesson's sources, other
// than its exercises. The second mixes in our own programs and libraries, and the compiler.
uint64_t lesson_hash(const Lesson *lesson);
uint64_t hash_tools(uint64_t hash);

// A folder of this name in the cache, which is made if need be.
const char *cache_folder(const char *name);
const char *cache_folder_if_possible(const char *name); // or null, where the first would exit

#endif
