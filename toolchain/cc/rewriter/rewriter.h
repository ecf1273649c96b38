// The state of one rewriting, which the files of this folder share.
#ifndef CC_REWRITER_H
#define CC_REWRITER_H

#include "pass.h"
#include "tokens.h"

typedef struct Rewriter {
    Tokens tokens;
    Rewriting how;
    const char *error;
    bool marks_flow; // of the function in hand
    bool has_thrust;
    bool computes_as_device;   // the function in hand, in this pass
    bool has_volatile;         // in the user's own code
    bool has_shared_addresses; // such as PTX's, which need each __shared__ array to be a region
    bool is_for_host_too;      // the device function in hand

    // Positions in `tokens`.
    int declaration_end, device_code_end, kernel_end, latest_launch;
    int device_function_end; // unlike device_code_end, of a system header's too

    List bounded_kernels, their_bounds; // from prototypes with __launch_bounds__
    List runtime_calls, users_calls;    // names that start with "cuda", by who declares them
    List template_variables, their_kinds;
    List called_on_device;             // so far
    List references, local_references; // variables that have been turned into references
    List types, class_templates, bit_fields, volatiles; // see operands.h
    int externs_seen;
    const char *scope; // a name for the enclosing namespaces
} Rewriter;

// From a declaration's first token to its semicolon, or to its body's opening brace.
typedef struct Declaration {
    int first, last;
} Declaration;

static inline void rewriter_refuse(Rewriter *rewriter, const Token *token, const char *reason) {
    rewriter->error = format("%s: error: %s\n", token_place(token), reason);
}

#endif
