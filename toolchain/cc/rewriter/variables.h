// Rewrites the declarations of __shared__, __device__ and __constant__ variables.
#ifndef CC_VARIABLES_H
#define CC_VARIABLES_H

#include "tokens.h"

// From a declaration's first token to its semicolon.
typedef struct Declaration {
    int first, last;
    bool in_function;
} Declaration;

void variables_rewrite(Tokens *tokens, Declaration declaration, bool checking);

// Whether this word is followed by brackets that are no parameter list, as `alignas` is.
bool is_decoration(const Token *word);

#endif
