// Runs the preprocessor over a source, once for the host's side and once for the device's.
#ifndef CC_PREPROCESS_H
#define CC_PREPROCESS_H

#include "program.h"

typedef enum Side { HOST_SIDE, DEVICE_SIDE, SIDES } Side;

// Only a .cu file has both.
Side sides_of(const char *source);

// Does both sides at once, and leaves the results in the workspace, for the calls below.
void preprocess(const Program *program, const char *source);

const char *preprocessed_text(const char *source, Side side); // null if it failed
size_t preprocessed_bytes(const char *source, Side side);     // and then 0
const char *preprocessor_messages(const char *source, Side side);

// Adds the files that it read. A header that it could not find is there by the name that was given.
void preprocessor_list_files(List *files, const char *source, Side side);

#endif
