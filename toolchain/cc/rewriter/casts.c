#include "casts.h"

static bool is_aligned_vector(const Token *word) {
    return TOKEN_IS_ANY(word, "char2", "char4", "uchar2", "uchar4", "short2", "short4", "ushort2",
                        "ushort4", "int2", "int4", "uint2", "uint4", "longlong2", "ulonglong2",
                        "float2", "float4", "double2");
}

void casts_check_alignment(Token *word) {
    if (!is_aligned_vector(word) || !token_is(word + 1, "*")) return;
    Token *opening = token_is(word - 1, "const") ? word - 2 : word - 1;
    if (token_is(opening, "<") && token_is(opening - 1, "reinterpret_cast") &&
        token_is(word + 2, ">"))
        opening[-1].replacement = "::emu::aligned_cast";
    if (token_is(opening, "(") && TOKEN_IS_ANY(opening - 1, "*", "(", "=", ",", "return") &&
        token_is(word + 2, ")"))
        word[2].after = format("(::emu::Aligned<%.*s>)(const void *)",
                               (int)(word->lexeme.end - word->lexeme.start), word->lexeme.start);
}
