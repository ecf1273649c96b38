// The state of one rewriting, which the files of this folder share.
#ifndef CC_REWRITER_H
#define CC_REWRITER_H

#include "rewrite.h"
#include "tokens.h"

typedef struct Rewriter {
    Tokens tokens;
    Rewriting how;
    const char *error;
    bool has_volatile; // in the user's own code

    // Positions in `tokens`.
    int declaration_end, device_code_end, kernel_end, latest_launch;

    List bounded_kernels, their_bounds; // from prototypes with __launch_bounds__
    List runtime_calls, users_calls;    // names that start with "cuda", by who declares them
    List template_variables, their_kinds;
    int externs_seen;
    const char *scope; // a name for the enclosing namespaces
} Rewriter;

// From a declaration's first token to its semicolon, or to its body's opening brace.
typedef struct Declaration {
    int first, last;
} Declaration;

void rewriter_refuse(Rewriter *rewriter, const Token *token, const char *reason);

void launches_rewrite(Rewriter *rewriter, int opening);
void kernels_rewrite(Rewriter *rewriter, Declaration declaration);
void statements_rewrite(Rewriter *rewriter, int opening_brace);

void variables_rewrite(Rewriter *rewriter, Declaration declaration);
void variables_rewrite_use(Rewriter *rewriter, int name);

// Finds the name in the declarator at *cursor, or 0, and moves the cursor to the next declarator.
int declarator_next_name(const Tokens *tokens, int *cursor, int last);

void calls_survey(Rewriter *rewriter);
void calls_rewrite_on_host(Rewriter *rewriter, int name);
void calls_rewrite_on_device(Rewriter *rewriter, int name);

#endif
