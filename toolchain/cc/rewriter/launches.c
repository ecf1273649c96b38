#include "launches.h"

static int opening_angle(const Rewriter *rewriter, int i) {
    for (int depth = 0; i > rewriter->latest_launch; i--) {
        const Token *token = &rewriter->tokens.at[i];
        if (token->partner < i) i = token->partner;
        depth -= token_angle(token);
        if (depth == 0) return i;
    }
    return 0;
}

// Walks back over `name`, `name<T>`, `table[i]`, `(*pointer)` and the like, joined by ::, . or ->.
// Returns the first token, or 0 if there is no such expression.
static int kernel_expression_start(const Rewriter *rewriter, int last) {
    const Token *at = rewriter->tokens.at;
    for (int i = last; i > rewriter->latest_launch;) {
        if (token_is(&at[i], "]") && at[i].partner < i) {
            i = at[i].partner - 1;
        } else if (token_is(&at[i], ">")) {
            i = opening_angle(rewriter, i) - 1;
        } else if (token_is(&at[i], ")") && at[i].partner < i) {
            i = at[i].partner - 1;
            if (!token_is_name(&at[i]) && !token_is(&at[i], ">")) return i + 1;
        } else if (!token_is_name(&at[i])) {
            return 0;
        } else if (token_is(&at[i - 1], ":") && token_is(&at[i - 2], ":")) {
            i -= 3;
            if (!token_is_name(&at[i]) && !token_is(&at[i], ">")) return i + 1;
        } else if (token_is(&at[i - 1], ">") && token_is(&at[i - 2], "-")) {
            i -= 3;
        } else if (token_is(&at[i - 1], ".")) {
            i -= 2;
        } else {
            return i;
        }
    }
    return 0;
}

static int configuration_end(const Token *at, int i) {
    for (; !token_closes(&at[i]) && !token_is(&at[i], ";"); i = at[i].partner + 1) {
        if (token_is_triple(&at[i], "<")) break;
        if (token_is_triple(&at[i], ">") && token_is(&at[i + 3], "(") && at[i + 3].partner > i + 3)
            return i;
    }
    return 0;
}

void launches_rewrite(Rewriter *rewriter, int opening) {
    Tokens *tokens = &rewriter->tokens;
    Token *at = tokens->at;
    const int start = kernel_expression_start(rewriter, opening - 1);
    const int closing = configuration_end(at, opening + 3);
    if (rewriter->how.is_plain_cxx) {
        rewriter_refuse(rewriter, &at[opening],
                        "a launch needs a .cu file. Rename this one, or build with -x cu");
    } else if (opening < rewriter->device_code_end && !rewriter->is_for_host_too &&
               !rewriter->how.is_relocatable) {
        rewriter_refuse(rewriter, &at[opening], "a launch in device code needs -rdc=true");
    } else if (start <= rewriter->latest_launch || closing == 0) {
        rewriter_refuse(rewriter, &at[opening],
                        "a launch has the form kernel<<<blocks, threads>>>(arguments)");
    } else {
        const char *kernel = tokens_spell(tokens, start, opening - 1);
        tokens_erase(tokens, start, opening + 2);
        tokens_erase(tokens, closing, closing + 2);
        at[opening].replacement = "(::emu::Launch(";
        at[closing].replacement = format("), %s", kernel);
        token_put_after(&at[at[closing + 3].partner], ")");
        rewriter->latest_launch = opening;
    }
}
