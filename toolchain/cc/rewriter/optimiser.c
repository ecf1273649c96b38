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

// Macros are numbers by now. Other constants are known by their capitals.
bool optimiser_unrolls(const Token *at, int opening) {
    int equals = opening;
    while (equals < at[opening].partner && !token_is(&at[equals], "="))
        equals++;
    const char *counter = token_text(&at[equals - 1]);
    for (int i = equals; i < at[opening].partner; i++)
        if (at[i].lexeme.kind == LEX_WORD && !TOKEN_IS_ANY(&at[i], counter, "warpSize") &&
            strpbrk(token_text(&at[i]), "abcdefghijklmnopqrstuvwxyz"))
            return false;
    return true;
}
