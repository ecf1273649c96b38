#include "statements.h"

#include "locals.h"
#include "optimiser.h"

enum { MAX_DEPTH = 100 };

typedef struct Walk {
    Rewriter *rewriter;
    Token *at;
    bool marks_flow;
    int depth;
    int stores; // assignments to an element, so far
    int guards; // the `if`s that the walk is in, and the `return`s that it has passed
} Walk;

// Each returns the position after its statement.
static int walk_statement(Walk *walk, int i);

static void walk_block(Walk *walk, int opening) {
    for (int i = opening + 1; i < walk->at[opening].partner && !token_closes(&walk->at[i]);)
        i = walk_statement(walk, i);
}

static bool is_bracketed(const Token *at, int i) {
    return token_is(&at[i], "(") && at[i].partner > i;
}

// ---- Simple statements

static bool is_atomic(const Token *token) {
    return token->lexeme.kind == LEX_WORD && starts_with(token->lexeme.start, "atomic");
}

static void mark_dropped_atomic(Token *at, int first, int last) {
    if (!is_atomic(&at[first]) || !is_bracketed(at, first + 1) || at[first + 1].partner != last - 1)
        return;
    for (int i = first + 1; i < last; i++)
        if (is_atomic(&at[i]) || token_is(&at[i], "{")) return;
    token_put_before(&at[first], "emu_atomic_result_unused(), ");
}

static int walk_simple(Walk *walk, int first) {
    Token *at = walk->at;
    const int last = tokens_statement_end(&walk->rewriter->tokens, first);
    const bool defines_type = TOKEN_IS_ANY(&at[first], "struct", "class", "union", "enum");
    walk->guards += token_is(&at[first], "return");
    for (int i = first; i < last; i++) {
        walk->stores += token_is(&at[i], "]") && token_assignment_at(at, i + 1);
        if (!token_is(&at[i], "{") || at[i].partner < i) continue;
        if (!defines_type &&
            (TOKEN_IS_ANY(&at[i - 1], ")", "mutable") ||
             (token_is(&at[i - 1], "]") && !token_is_name(&at[at[i - 1].partner - 1]) &&
              !token_is(&at[at[i - 1].partner - 1], "]"))))
            walk_block(walk, i); // a lambda's
        i = at[i].partner;
    }
    if (!token_is(&at[last], ";")) return last > first ? last : first + 1;
    if (walk->rewriter->how.pass == INSTRUMENTED_PASS) mark_dropped_atomic(at, first, last);
    if (walk->marks_flow && !defines_type) locals_mark(walk->rewriter, (Declaration){first, last});
    return last + 1;
}

// ---- Branches

// A condition that declares a variable cannot become an argument.
static bool is_plain_condition(const Token *at, int opening) {
    for (int i = opening + 1; i < at[opening].partner; i = at[i].partner + 1)
        if (token_is(&at[i], ";") || (token_is(&at[i], "=") && !token_is(&at[i + 1], "=") &&
                                      !TOKEN_IS_ANY(&at[i - 1], "=", "!", "<", ">")))
            return false;
    return true;
}

static int walk_if(Walk *walk, int keyword) {
    Token *at = walk->at;
    const int opening = keyword + 1 + token_is(&at[keyword + 1], "constexpr");
    if (!is_bracketed(at, opening)) return walk_simple(walk, keyword);
    const int closing = at[opening].partner;
    if (walk->marks_flow && opening == keyword + 1 && is_plain_condition(at, opening)) {
        token_put_before(&at[opening], "(emu_branch(static_cast<bool>");
        token_put_before(&at[closing], "))");
    }
    walk->guards++;
    const int after_then = walk_statement(walk, closing + 1);
    const int end =
        token_is(&at[after_then], "else") ? walk_statement(walk, after_then + 1) : after_then;
    walk->guards--;
    if (walk->marks_flow && end != after_then)
        optimiser_mark_arms(at, (Arms){closing + 1, after_then + 1, end}, walk->guards > 0);
    return end;
}

// ---- Loops

static int walk_loop(Walk *walk, int keyword) {
    Token *at = walk->at;
    const bool tests_last = token_is(&at[keyword], "do");
    if (!tests_last && !is_bracketed(at, keyword + 1)) return walk_simple(walk, keyword);
    const int body = tests_last ? keyword + 1 : at[keyword + 1].partner + 1,
              stores_before = walk->stores;
    const int after_body = walk_statement(walk, body);
    const int end =
        tests_last ? tokens_statement_end(&walk->rewriter->tokens, after_body) + 1 : after_body;
    if (token_closes(&at[body]) || end >= walk->rewriter->tokens.count) return after_body;

    const bool counts = token_is(&at[keyword], "for") && !token_is(&at[body - 2], ";");
    const bool is_macro =
        tests_last && end == after_body + 5 && TOKEN_IS_ANY(&at[after_body + 2], "0", "false");
    const bool marks =
        walk->marks_flow ? !is_macro : walk->rewriter->has_volatile && !counts && !is_macro;
    if (!marks) return end;
    token_put_before(&at[body], !walk->marks_flow ? "{ emu_maybe_spinning(); "
                                : counts && optimiser_ends_by_its_counter(at, keyword + 1, end)
                                    ? "{ if (emu_loop_skips_iteration()) continue; "
                                    : "{ emu_loop_iteration(); ");
    token_put_after(&at[after_body - 1], " }");
    if (!walk->marks_flow) return end;
    token_put_before(
        &at[keyword],
        format("{ ::emu::Loop emu_loop(%d, %s); ", !counts && walk->stores == stores_before,
               counts ? optimiser_unrolling(&walk->rewriter->tokens, keyword + 1) : "EMU_ROLLED"));
    token_put_after(&at[end - 1], " }");
    return end;
}

static int walk_statement(Walk *walk, int i) {
    const Token *at = walk->at;
    i = past_labels(at, i);
    if (token_closes(&at[i])) return i;
    if (walk->depth == MAX_DEPTH) {
        rewriter_refuse(walk->rewriter, &at[i],
                        "the statements here are nested too deeply for the emulator");
        return walk->rewriter->tokens.count - 1;
    }
    int end = at[i].partner + 1;
    walk->depth++;
    if (token_is(&at[i], "{"))
        walk_block(walk, i);
    else if (token_is(&at[i], "if"))
        end = walk_if(walk, i);
    else if (TOKEN_IS_ANY(&at[i], "for", "while", "do"))
        end = walk_loop(walk, i);
    else if (token_is(&at[i], "switch") && is_bracketed(at, i + 1))
        end = walk_statement(walk, at[i + 1].partner + 1);
    else
        end = walk_simple(walk, i);
    walk->depth--;
    return end;
}

void statements_rewrite(Rewriter *rewriter, int opening_brace) {
    Walk walk = {rewriter, rewriter->tokens.at, rewriter->marks_flow, 0, 0, 0};
    if (rewriter->how.pass == INSTRUMENTED_PASS || rewriter->has_volatile)
        walk_block(&walk, opening_brace);
}
