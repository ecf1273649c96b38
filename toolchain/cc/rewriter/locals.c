#include "locals.h"

#include "variables.h"
#include "wrappers.h"

int past_labels(const Token *at, int i) {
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

// A declaration has a type before its name, and nothing there that an expression would have.
static bool declares_local(const Token *at, int first, int name) {
    for (int i = first, angles = 0; i < name; i = at[i].partner + 1) {
        const int before = angles;
        angles += token_angle(&at[i]);
        if (TOKEN_IS_ANY(&at[i], "return", "goto", "delete", "throw", "new", "static", "extern",
                         "typedef", "using", "constexpr", "thread_local", "__shared__",
                         "__constant__", "__device__"))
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
static int label_after(const Rewriter *rewriter, int from) {
    enum { FURTHEST = 4096 };
    const Token *at = rewriter->tokens.at;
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

static void fence_local_arrays(Rewriter *rewriter, int first, int last) {
    Token *at = rewriter->tokens.at;
    for (int cursor = first, count = 0; cursor < last && count < 16; count++) {
        const int name = declarator_next_name(&rewriter->tokens, &cursor, last);
        if (count == 0 && !declares_local(at, first, name)) return;
        if (!name || !token_is(&at[name + 1], "[") || is_mentioned_in(at, name, name + 1, last))
            continue;
        const char *own = token_text(&at[name]);
        const int label = label_after(rewriter, last + 1);
        if (label < 0) return;
        if (label) token_put_before(&at[label], "} ");
        const char *image = label ? own : (at[name].replacement = format("emu_image_%s", own));
        variables_note_reference(&rewriter->local_references, own);
        token_put_after(&at[last], format("%s ::emu::Local<decltype(%s)> emu_local_%s(%s, \"%s\"); "
                                          "auto &%s = emu_local_%s.array();",
                                          label ? " {" : "", image, own, image, own, own, own));
    }
}

// As `int i;` is by `for (i = 0; ...`, if no statement before that names it.
static bool is_set_at_once(const Rewriter *rewriter, int name, int from) {
    enum { FURTHEST = 256 };
    const Token *at = rewriter->tokens.at;
    const char *spelling = token_text(&at[name]);
    for (int i = from; !token_closes(&at[i]) && i - from < FURTHEST; i = at[i].partner + 1) {
        const int first = token_is(&at[i], "for") ? i + 2 : i;
        if (TOKEN_IS_ANY(&at[i - 1], ";", "}") && token_is(&at[first], spelling))
            return token_assignment_at(at, first + 1) == first + 1;
        if (is_mentioned_in(at, name, i, at[i].partner + 1)) return false;
    }
    return false;
}

// The emulator chooses the value of a variable that has none, to learn whether that matters.
static void mark_unset_locals(Rewriter *rewriter, int first, int last) {
    Token *at = rewriter->tokens.at;
    bool is_builtin = false;
    for (int cursor = first, count = 0; cursor < last && count < 16; count++) {
        const int name = declarator_next_name(&rewriter->tokens, &cursor, last);
        if (count == 0 && !declares_local(at, first, name)) return;
        if (count == 0)
            is_builtin = is_integer_type(&at[name - 1]) ||
                         TOKEN_IS_ANY(&at[name - 1], "float", "double", "bool");
        int after = name + 1;
        while (token_is(&at[after], "[") && at[after].partner > after)
            after = at[after].partner + 1;
        if (!name || !TOKEN_IS_ANY(&at[after], ",", ";") || TOKEN_IS_ANY(&at[name - 1], "*", "&") ||
            is_set_at_once(rewriter, name, last + 1))
            continue;
        const char *own = token_text(&at[name]),
                   *site = format("\"%s\", %s, %d", own, at[name].file, at[name].line);
        token_put_after(&at[last],
                        is_builtin && after == name + 1
                            ? format(" %s = ::emu::unset<decltype(%s)>(%s);", own, own, site)
                            : format(" ::emu::leave_unset(%s, %s);", own, site));
    }
}

static bool is_used_as_an_index(const Token *at, int name, int from) {
    enum { FURTHEST = 1024 };
    const char *spelling = token_text(&at[name]);
    bool is_index = false;
    for (int i = from, depth = 0; i - from < FURTHEST && depth >= 0 && at[i].lexeme.kind != LEX_END;
         i++) {
        depth += token_is(&at[i], "{") - token_is(&at[i], "}");
        if (!token_is(&at[i], spelling)) continue;
        if (TOKEN_IS_ANY(&at[i + 1], "^", "%", "&", "*") || token_starts(&at[i + 1], ">>") ||
            token_starts(&at[i + 1], "<<") || token_is(&at[i - 1], "^"))
            return false; // as a hash is
        is_index |= TOKEN_IS_ANY(&at[i - 1], "[", "+") || TOKEN_IS_ANY(&at[i + 1], "]", "<", ">");
    }
    return is_index;
}

// As in `size_t i = blockIdx.x * blockDim.x + threadIdx.x;`, where only names are multiplied and
// added. Those can be worked out again, in 64 bits.
static void check_widened_index(Rewriter *rewriter, int first, int last) {
    Token *at = rewriter->tokens.at;
    int name = first;
    bool is_wide = false, multiplies = false;
    for (; name < last && token_is_name(&at[name + 1]); name++)
        is_wide |= TOKEN_IS_ANY(&at[name], "size_t", "ptrdiff_t", "long", "int64_t", "uint64_t");
    if (!is_wide || !token_is(&at[name + 1], "=") || last - name > 64) return;
    const char *wide = "";
    for (int i = name + 2; i < last; i++) {
        const bool is_value = token_is_name(&at[i]) || at[i].lexeme.kind == LEX_NUMBER;
        if (is_value ? is_integer_type(&at[i]) || token_is(&at[i + 1], "(")
                     : !TOKEN_IS_ANY(&at[i], "*", "+", "(", ")", ".") || token_starts(&at[i], "++"))
            return;
        if (token_is(&at[i], "*") && TOKEN_IS_ANY(&at[i - 1], "=", "*", "+", "(")) return;
        multiplies |= token_is(&at[i], "*");
        wide = format("%s%s%s", wide,
                      is_value && !token_is(&at[i - 1], ".") ? " (unsigned long long)" : "",
                      token_text(&at[i]));
    }
    const char *type = type_of(rewriter, (Span){name + 2, last - 1});
    if (multiplies && type && is_used_as_an_index(at, name, last))
        token_put_after(&at[last], format(" ::emu::check_index<%s>(%s, %s);", type,
                                          token_text(&at[name]), wide));
}

void locals_mark(Rewriter *rewriter, Declaration statement) {
    fence_local_arrays(rewriter, statement.first, statement.last);
    if (!token_is_users(&rewriter->tokens.at[statement.first])) return;
    mark_unset_locals(rewriter, statement.first, statement.last);
    check_widened_index(rewriter, statement.first, statement.last);
}
