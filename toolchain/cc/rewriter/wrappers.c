#include "wrappers.h"

#include <string.h>

enum { LONGEST_REPEAT = 256 };

static bool is_whole_number(const Token *token) {
    const char *text = token_text(token);
    return token->lexeme.kind == LEX_NUMBER &&
           !strpbrk(text, starts_with(text, "0x") || starts_with(text, "0X") ? ".pP" : ".eE");
}

// Most arithmetic is on indices. Leaving the plainest of it alone saves the compiler time.
static bool is_plainly_whole(const Token *at, Span span) {
    for (int i = span.first; i <= span.last; i++) {
        if (TOKEN_IS_ANY(&at[i], "threadIdx", "blockIdx", "blockDim", "gridDim"))
            i += 2;
        else if (at[i].lexeme.kind != LEX_SYMBOL && at[i].lexeme.kind != LEX_STRING &&
                 !is_whole_number(&at[i]) &&
                 !TOKEN_IS_ANY(&at[i], "__null", "nullptr", "true", "false"))
            return false;
    }
    return true;
}

const char *type_of(const Rewriter *rewriter, Span span) {
    const Token *at = rewriter->tokens.at;
    if (span.last - span.first > LONGEST_REPEAT) return NULL;
    for (int i = span.first; i <= span.last; i++)
        if (token_is(&at[i], "{") || at[i].lexeme.kind == LEX_RAW_STRING ||
            token_is_triple(&at[i], "<") || token_is_triple(&at[i], "."))
            return NULL;
    return format("decltype((%s))", tokens_spell(&rewriter->tokens, span.first, span.last));
}

static void surround(Rewriter *rewriter, Span span, const char *before, const char *after) {
    token_put_before(&rewriter->tokens.at[span.first], before);
    token_put_after(&rewriter->tokens.at[span.last], after);
}

// decltype hides that a bit-field is promoted to int.
static bool ends_in_bit_field(const Rewriter *rewriter, Span span) {
    const Token *last = &rewriter->tokens.at[span.last];
    while (token_is(last, ")"))
        last--;
    return list_has(&rewriter->bit_fields, token_text(last));
}

bool wrap_factor(Rewriter *rewriter, Span left, Span right, const char *addend_type) {
    const Span product = {left.first, right.last};
    if (!rewriter->how.arithmetic.fuses || !addend_type || !type_of(rewriter, product) ||
        is_plainly_whole(rewriter->tokens.at, product) || ends_in_bit_field(rewriter, left))
        return false;
    surround(rewriter, left,
             format(" ::emu::Factor<%s, %s, %s, __builtin_constant_p(%s)>{",
                    type_of(rewriter, left), type_of(rewriter, right), addend_type,
                    tokens_spell(&rewriter->tokens, product.first, product.last)),
             "}");
    return true;
}

void wrap_conversion(Rewriter *rewriter, const char *type, Span value) {
    const char *from = type_of(rewriter, value);
    if (type && from && !is_plainly_whole(rewriter->tokens.at, value))
        surround(rewriter, value, format(" static_cast<::emu::Converted<%s, %s>>(", type, from),
                 ")");
}

void wrap_right_operand(Rewriter *rewriter, Span left, const Token *sign, Span right) {
    const Arithmetic arithmetic = rewriter->how.arithmetic;
    const bool is_rough = arithmetic.divides_roughly && token_is(sign, "/");
    if ((!is_rough && !arithmetic.flushes_subnormals) || !TOKEN_IS_ANY(sign, "+", "-", "*", "/"))
        return;
    const char *a = type_of(rewriter, left), *b = type_of(rewriter, right);
    if (a && b && !is_plainly_whole(rewriter->tokens.at, (Span){left.first, right.last}) &&
        !ends_in_bit_field(rewriter, right))
        surround(rewriter, right, format(" ::emu::RightOperand<%s, %s, %d>{", a, b, is_rough), "}");
}

void wrap_volatile_store(Rewriter *rewriter, Span element) {
    const Token *at = rewriter->tokens.at;
    bool is_volatile = false;
    for (int i = element.first; i < element.last && !token_is(&at[i], "["); i++)
        is_volatile |=
            token_is(&at[i], "volatile") || list_has(&rewriter->volatiles, token_text(&at[i]));
    if (is_volatile && token_is(&at[element.last], "]"))
        surround(rewriter, element, " ::emu::in_lock_step(", ")");
}
