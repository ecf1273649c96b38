#include "lean_maths.h"

#include <string.h>

bool lean_maths_is_enough(const Tokens *tokens) {
    for (const Token *token = tokens->at; token < tokens->at + tokens->count; token++) {
        // If the program asks, <math.h> makes the special functions global.
        if (token_is(token, "cyl_bessel_j")) return false;
        if (TOKEN_IS_ANY(token, "std", "__gnu_cxx") && !token_is_ours(token) &&
            !(token->is_system && strstr(token->file, "/c++/")))
            return false;
    }
    return true;
}
