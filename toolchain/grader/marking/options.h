// The grader's command line.
#ifndef GRADER_OPTIONS_H
#define GRADER_OPTIONS_H

#include <stdint.h>

#include "toolchain/support/course.h"

typedef struct Options {
    const char *check, *handout; // for `ladder assignment`

    List chosen; // exercises, by name
    const char *assignment, *answers, *class, *roster, *student;
    const char *csv, *junit, *gradescope, *canvas, *moodle, *feedback;
    bool is_class; // a class is marked, and not only one student of it
    bool is_brief; // for `ladder learn`: the verdict alone
    bool json, no_isolation, is_seeded;
    uint64_t seed;
    long seconds, memory_mb, trial; // 0 unless given
} Options;

extern Options options;

// Exits with a message if the arguments make no sense.
void options_read(char **arguments);

// Whether the text is a whole number from `least` to `most`, in plain digits.
bool read_whole(const char *text, long least, long most, long *value);

#endif
