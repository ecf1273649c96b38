#include "optimiser.h"

#include <string.h>

enum { LONGEST_ELEMENT = 64 };

// The first token of an arm's last statement, if that is a plain assignment. *equals is its `=`.
static int final_assignment(const Token *at, int first, int end, int *equals) {
    int last = end - 1;
    if (token_is(&at[first], "{")) first++, last--;
    if (last <= first || !token_is(&at[last], ";")) return 0;
    int start = last;
    while (start > first && !TOKEN_IS_ANY(&at[start - 1], ";", "}"))
        start = at[start - 1].partner < start ? at[start - 1].partner : start - 1;
    if (!token_is_name(&at[start]) && !token_is(&at[start], "*")) return 0;
    for (int i = start; i < last; i = at[i].partner + 1) {
        if (i > start && at[i].lexeme.kind == LEX_WORD && at[i - 1].lexeme.kind == LEX_WORD)
            return 0;
        if (!token_assignment_at(at, i)) continue;
        *equals = i;
        return start;
    }
    return 0;
}

static bool are_alike(const Token *at, int a, int b, int length) {
    for (int i = 0; i < length && i < LONGEST_ELEMENT; i++)
        if (!token_is(&at[b + i], token_text(&at[a + i]))) return false;
    return length > 1 && length <= LONGEST_ELEMENT;
}

// The name in the first `name[index]` from here to the end of the statement, or 0.
static int first_element(const Token *at, int from) {
    for (int i = from; !TOKEN_IS_ANY(&at[i], ";", "{", "}"); i++)
        if (token_is_name(&at[i]) && token_is(&at[i + 1], "[")) return i;
    return 0;
}

static bool start_with_one_load(const Token *at, Arms arms, const int starts[2],
                                const int equals[2]) {
    const int loads[2] = {first_element(at, equals[0]), first_element(at, equals[1])};
    return starts[0] <= arms.then_first + 1 && starts[1] <= arms.else_first + 1 && loads[0] &&
           loads[1] && are_alike(at, loads[0], loads[1], at[loads[0] + 1].partner + 1 - loads[0]);
}

static bool has_control_flow(const Token *at, Arms arms) {
    for (int i = arms.then_first; i < arms.end; i++)
        if (TOKEN_IS_ANY(&at[i], "if", "for", "while")) return true;
    return false;
}

void optimiser_mark_arms(Token *at, Arms arms, bool is_guarded) {
    int equals[2] = {0, 0};
    const int starts[2] = {final_assignment(at, arms.then_first, arms.else_first - 1, &equals[0]),
                           final_assignment(at, arms.else_first, arms.end, &equals[1])};
    if (!starts[0] || !starts[1] || !token_is(&at[equals[0]], "=") ||
        !token_is(&at[equals[1]], "="))
        return;
    // Stores are joined only where the arms are the only two ways to what follows.
    const bool has_third_way = is_guarded && token_is(&at[arms.end], "}");
    const bool one_load = start_with_one_load(at, arms, starts, equals);
    const bool one_store = !has_third_way && !has_control_flow(at, arms) &&
                           equals[0] - starts[0] == equals[1] - starts[1] &&
                           are_alike(at, starts[0], starts[1], equals[0] - starts[0]);
    for (int arm = 0; arm < 2 && (one_load || one_store); arm++)
        token_put_before(&at[starts[arm]],
                         format("emu_common_accesses(%d, %d), ", one_load ? arms.then_first : 0,
                                one_store ? arms.else_first : 0));
}

// ---- Loops

// `for (counter = first; counter < bound; counter += step)`, by the positions of its tokens.
typedef struct Header {
    int equals, semicolons[2], closing;
    int step_end; // a comma, if the loop steps other variables too
    const char *counter;
} Header;

static Header read_header(const Token *at, int opening) {
    Header header = {.closing = at[opening].partner};
    for (int i = opening + 1; i < header.closing; i = at[i].partner + 1) {
        if (token_is(&at[i], ";")) header.semicolons[header.semicolons[0] != 0] = i;
        if (token_is(&at[i], "=") && !header.equals && !header.semicolons[0]) header.equals = i;
    }
    if (!header.semicolons[1]) return header;
    int step = header.step_end = header.semicolons[1] + 1;
    while (header.step_end < header.closing && !token_is(&at[header.step_end], ","))
        header.step_end = at[header.step_end].partner + 1;
    while (step < header.closing && !token_is_name(&at[step]))
        step++;
    if (step < header.closing) header.counter = token_text(&at[step]);
    return header;
}

static bool is_operator(const Token *token) {
    return TOKEN_IS_ANY(token, "<", ">", "=", "!", "+", "-", "*", "/");
}

// The compiler judges the expression, so that it does not matter how a constant is spelled.
static const char *is_constant(const Tokens *tokens, Header header, int first, int end) {
    for (int i = first; i < end; i++)
        if (TOKEN_IS_ANY(&tokens->at[i], header.counter, "{", ",", ";") ||
            tokens->at[i].replacement ||
            (header.equals && token_is(&tokens->at[i], token_text(&tokens->at[header.equals - 1]))))
            return "false";
    return first < end ? format("__builtin_constant_p(%s)", tokens_spell(tokens, first, end - 1))
                       : "true";
}

// Whether the tokens are the counter, an operator and a constant, as in `i < 8`, `i += 2` or `++i`.
static const char *has_constant_operand(const Tokens *tokens, Header header, int first, int end) {
    const Token *at = tokens->at;
    while (first < end && is_operator(&at[first]))
        first++;
    if (!token_is(&at[first++], header.counter) || (first < end && !is_operator(&at[first])))
        return "false";
    while (first < end && is_operator(&at[first]) && !token_is(&at[first - 1], "="))
        first++;
    return is_constant(tokens, header, first, end);
}

// Its bounds may be arguments, which become constants only when nvcc inlines the function.
static bool is_asked_to_unroll(const Token *keyword) {
    const char *gap = keyword[-1].lexeme.end;
    static const char PRAGMA[] = "/// unroll\n"; // as rewrite.c leaves it
    return memmem(gap, (size_t)(keyword->lexeme.start - gap), PRAGMA, strlen(PRAGMA));
}

const char *optimiser_unrolling(const Tokens *tokens, int opening) {
    const Header header = read_header(tokens->at, opening);
    if (!header.semicolons[1]) return "EMU_UNROLLED"; // over a range, which is usually an array
    if (!header.counter) return "EMU_ROLLED";
    bool declares_more = false;
    for (int i = opening + 1; i < header.semicolons[0]; i = tokens->at[i].partner + 1)
        declares_more |= TOKEN_IS_ANY(&tokens->at[i], ",", "{", "[");
    if (declares_more) return "EMU_PARTLY_UNROLLED"; // its other names are not yet in scope
    const char *is_regular =
        has_constant_operand(tokens, header, header.semicolons[1] + 1, header.step_end);
    if (is_asked_to_unroll(&tokens->at[opening - 1]))
        return format("%s ? EMU_UNROLLED : EMU_ROLLED", is_regular);
    return format(
        "!%s ? EMU_ROLLED : %s && %s ? EMU_UNROLLED : EMU_PARTLY_UNROLLED", is_regular,
        header.equals ? is_constant(tokens, header, header.equals + 1, header.semicolons[0])
                      : "false",
        has_constant_operand(tokens, header, header.semicolons[0] + 1, header.semicolons[1]));
}

bool optimiser_ends_by_its_counter(const Token *at, int opening, int end) {
    const Header header = read_header(at, opening);
    bool tests_counter = false;
    for (int i = header.semicolons[0]; header.counter && i < header.semicolons[1]; i++) {
        if (TOKEN_IS_ANY(&at[i], "&", "|", "[")) return false;
        tests_counter |= token_is(&at[i], header.counter);
    }
    for (int i = header.closing; i < end; i++)
        if (TOKEN_IS_ANY(&at[i], "break", "return", "goto")) return false;
    return tests_counter;
}
