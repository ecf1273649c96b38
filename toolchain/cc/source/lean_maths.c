#include "lean_maths.h"

#include <string.h>

#include "cccl.h"
#include "toolchain/cc/rewriter/tokens.h"

bool lean_maths_may_do(const Program *program) {
    const char *text = program->stage.all_text.bytes;
    return !strstr(text, "std::") && !strstr(text, "namespace std") &&
           !uses_device_libraries(program);
}

bool lean_maths_is_enough(const char *preprocessed) {
    // If the program asks, <math.h> makes the special functions global.
    if (strstr(preprocessed, "cyl_bessel_j")) return false;
    const Tokens tokens = tokens_read(preprocessed);
    for (const Token *token = tokens.at; token < tokens.at + tokens.count; token++)
        if (TOKEN_IS_ANY(token, "std", "__gnu_cxx") && !token_is_ours(token) &&
            !(token->is_system && strstr(token->file, "/c++/")))
            return false;
    return true;
}
