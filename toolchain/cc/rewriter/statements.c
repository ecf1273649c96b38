#include "statements.h"

#include "optimiser.h"
#include "variables.h"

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

static int past_labels(const Token *at, int i) {
    for (;;) {
        int colon = i + 1;
        if (token_is(&at[i], "case"))
            while (!token_closes(&at[colon]) && !token_is(&at[colon], ";") &&
                   (!token_is(&at[colon], ":") || token_is(&at[colon + 1], ":")))
                colon = token_is(&at[colon], ":") ? colon + 2 : at[colon].partner + 1;
        if (at[i].lexeme.kind != LEX_WORD || !token_is(&at[colon], ":") ||
            token_is(&at[colon + 1], ":"))
            return i;
        i = colon + 1;
    }
}

// ---- Simple statements

// A declaration has a type before its name, and nothing there that an expression would have.
static bool declares_local(const Token *at, int first, int name) {
    for (int i = first, angles = 0; i < name; i = at[i].partner + 1) {
        const int before = angles;
        angles += token_angle(&at[i]);
        if (TOKEN_IS_ANY(&at[i], "return", "delete", "throw", "new", "static", "extern", "typedef",
                         "using", "constexpr", "thread_local", "__shared__", "__constant__",
                         "__device__"))
            return false;
        const bool is_part_of_type =
            at[i].lexeme.kind == LEX_WORD || (i > first && TOKEN_IS_ANY(&at[i], "*", ":"));
        if (angles < 0 ||
            (!is_part_of_type && !angles && !before && !token_is_decoration(&at[i - 1])))
            return false;
    }
    return name > first && !token_is(&at[name - 1], ":") && !token_is(&at[name - 1], "<");
}

static bool is_mentioned_in(const Token *at, int name, int first, int last) {
    const char *spelling = token_text(&at[name]);
    for (int i = first; i < last; i++)
        if (token_is(&at[i], spelling) || i - first > 4096) return true;
    return false;
}

// Nothing may jump past a fence, so one must end before its block's next label. That is safe only
// if nothing falls through to the label, and no later code needs a variable from before it.
// Returns that label, or 0 if there is none, or -1 if there can be no fence.
static int label_after(const Walk *walk, int from) {
    enum { FURTHEST = 4096 };
    const Token *at = walk->at;
    int label = 0, end = from, statement = from;
    for (; !token_closes(&at[end]) && end - from < FURTHEST; end = at[end].partner + 1) {
        if (label || !TOKEN_IS_ANY(&at[end - 1], ";", "}")) continue;
        if (past_labels(at, end) != end)
            label = end;
        else
            statement = end;
    }
    if (label && !TOKEN_IS_ANY(&at[statement], "break", "continue", "return")) return -1;
    for (int i = from; i < label; i = at[i].partner + 1)
        if (at[i].lexeme.kind == LEX_WORD && TOKEN_IS_ANY(&at[i + 1], ";", ",", "[") &&
            (token_is_name(&at[i - 1]) || TOKEN_IS_ANY(&at[i - 1], "*", ",", ">")) &&
            is_mentioned_in(at, i, label, end))
            return -1;
    return label;
}

static void fence_local_arrays(Walk *walk, int first, int last) {
    Token *at = walk->at;
    for (int cursor = first, count = 0; cursor < last && count < 16; count++) {
        const int name = declarator_next_name(&walk->rewriter->tokens, &cursor, last);
        if (count == 0 && !declares_local(at, first, name)) return;
        if (!name || !token_is(&at[name + 1], "[") || is_mentioned_in(at, name, name + 1, last))
            continue;
        const char *own = token_text(&at[name]);
        const int label = label_after(walk, last + 1);
        if (label < 0) return;
        if (label) token_put_before(&at[label], "} ");
        const char *image = label ? own : (at[name].replacement = format("emu_image_%s", own));
        variables_note_reference(&walk->rewriter->local_references, own);
        token_put_after(&at[last], format("%s ::emu::Local<decltype(%s)> emu_local_%s(%s, \"%s\"); "
                                          "auto &%s = emu_local_%s.array();",
                                          label ? " {" : "", image, own, image, own, own, own));
    }
}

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
    if (walk->marks_flow && !defines_type) fence_local_arrays(walk, first, last);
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
