// Copies a program's sources and its own headers into the workspace, normalised, under plain names.
// The compilers see only the copies, where #line gives them the real names for their messages.
#ifndef CC_STAGE_H
#define CC_STAGE_H

#include "toolchain/cc/command/request.h"

enum { MAX_SOURCE_BYTES = 16 << 20 };

typedef struct Stage {
    List sources;       // the copies, each ending in .cu, .cpp or .c
    List originals;     // every file read, by its full path
    List names;         // of those, as the user would write them
    List copies;        // of those
    List debug_flags;   // that give findings the real names of folders
    List flags;         // what any compiler needs to build the copies: -I, -D and -include
    List beside_flags;  // the same, for the host compiler alone
    List folders;       // to search for headers
    List links, linked; // a plainly named link to each of the user's folders, and those folders
    List macros;        // the names that the command line or any #define gives
    size_t files_copied;
    bool has_texture_references, has_computed_includes;
    Text all_text; // of every copy
    Text accepted; // a call of emu_accept_line for each NOCHECK comment
    Text notes;    // to show when building
    Text suspects; // to show if the build fails
} Stage;

// `our_headers` is the folder that holds common/.
Stage stage_program(const Request *request, const char *our_headers);

// Only the preprocessor knows which header a macro names. This stages one that it has read from the
// user's folders, so that it reads the copy next time. Returns false for any other path.
bool stage_header_named_by_macro(Stage *stage, const char *path);

// Whether the word is anywhere outside comments and strings. It is for what must be settled before
// preprocessing, and for the names of macros. All else is asked of survey.h.
bool stage_has_word(const Stage *stage, const char *word);

#endif
