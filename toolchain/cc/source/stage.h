// Copies a program's sources and its own headers into the workspace, normalised, under plain names.
// The compilers see only the copies, where #line gives them the real names for their messages.
#ifndef CC_STAGE_H
#define CC_STAGE_H

#include "toolchain/cc/command/request.h"

enum { MAX_SOURCE_BYTES = 16 << 20 };

typedef struct Stage {
    List sources;      // the copies, each ending in .cu, .cpp or .c
    List originals;    // every file read, by its full path
    List copies;       // of those
    List debug_flags;  // that give findings the real names of folders
    List flags;        // what any compiler needs to build the copies: -I, -D and -include
    List beside_flags; // the same, for the host compiler alone
    Text all_text;     // of every copy
    Text accepted;     // a call of emu_accept_line for each NOCHECK comment
    Text notes;        // to show when building
    Text suspects;     // to show if the build fails
} Stage;

// `our_headers` is the folder that holds common/.
Stage stage_program(const Request *request, const char *our_headers);

#endif
