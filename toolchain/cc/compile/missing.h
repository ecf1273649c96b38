// Recognises a compile error that is caused by a missing feature or package, and names that.
#ifndef CC_MISSING_H
#define CC_MISSING_H

// A sentence with the line that uses it, or null if the failure is an ordinary mistake.
const char *missing_explain(const char *log);

// An error if preprocessed text includes a library that the emulator lacks, or else null.
const char *missing_in_headers(const char *preprocessed);

#endif
