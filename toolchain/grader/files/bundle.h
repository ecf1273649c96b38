// All the files that one student handed in, those within archives too.
#ifndef GRADER_BUNDLE_H
#define GRADER_BUNDLE_H

#include "unpacker.h"

typedef struct HandedFile {
    const char *shown; // its path, for reports. An archive counts as a folder
    const char *name;  // the same, without what the export put in front of the student's name for
                       // it. Empty if the file is of no interest
    const char *obstacle; // why it cannot be used, or null
    Text contents;        // of a source that came from an archive. Others are read when needed
    long long upload;     // a later one has a higher number. 0 unless the export tells
    bool is_used;
} HandedFile;

typedef struct Bundle {
    HandedFile *items;
    size_t count, capacity;
    size_t unpacked_bytes, entries;
    long long upload; // that the next files are from
} Bundle;

// A file, a folder or an archive on the disk.
void bundle_add(Bundle *bundle, const char *path, const char *name);

// The sources beside a learner's own answer, and a little below it.
void bundle_add_neighbours(Bundle *bundle, const char *folder);

// The entry of an export that `from` has come to.
void bundle_add_entry(Bundle *bundle, Unpacker *from, const char *shown, const char *name);

// A source as plain UTF-8. Otherwise null, and the file gets an obstacle.
const char *handed_text(HandedFile *file);

#endif
