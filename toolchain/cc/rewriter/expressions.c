#include "expressions.h"

#include <string.h>

#include "variables.h"
#include "wrappers.h"

enum { MAX_DEPTH = 100, MOST_NAMED = 64, FURTHEST = 4096 };

// A variable that holds a product, as in `float p = a * b;`. nvcc fuses that with a later sum too.
typedef struct NamedProduct {
    const char *name;
    int scope_end, lambdas;
} NamedProduct;

typedef struct Walk {
    Rewriter *rewriter;
    Token *at;
    int depth, lambdas;
    const char *result_type; // if the function returns an integer
    List reals;              // its variables that are floats or doubles
    NamedProduct named[MOST_NAMED];
    int named_count;
} Walk;

// Operands joined by *, / and %. `times` is the last of those if it is a *, and otherwise 0.
typedef struct Term {
    Span span;
    int times;
} Term;

static void walk_group(Walk *walk, int opening);

static bool is_plain(const Walk *walk, int i) {
    const List *lines = &walk->rewriter->how.plain_lines;
    return lines->count && list_has(lines, token_place(&walk->at[i]));
}

static bool has_plain_line(const Walk *walk, Span span) {
    for (int i = span.first; walk->rewriter->how.plain_lines.count && i <= span.last; i++)
        if ((i == span.first || walk->at[i].line != walk->at[i - 1].line) && is_plain(walk, i))
            return true;
    return false;
}

static bool is_binary(const Token *token, const char *signs) {
    return token->lexeme.kind == LEX_SYMBOL && strchr(signs, *token->lexeme.start) &&
           token->lexeme.start[1] != '=' && !token_starts(token, "->");
}

// ---- Conversions

static void convert(Walk *walk, const char *type, Span value) {
    if (value.last >= value.first && !has_plain_line(walk, value))
        wrap_conversion(walk->rewriter, type, value);
}

// Null if it is plainly no integer.
static const char *spell_if_integer(const Walk *walk, int first, int last) {
    const Token *name = &walk->at[last];
    return is_integer_type(name) || is_users_type(walk->rewriter, name)
               ? tokens_spell(&walk->rewriter->tokens, first, last)
               : NULL;
}

// The type that a call converts its arguments to, as int(x) and make_uchar4(r, g, b, a) do.
static const char *type_of_arguments(const Walk *walk, int name, int opening) {
    const Token *at = walk->at;
    if (token_is(&at[name], "static_cast") && token_is(&at[opening - 1], ">"))
        return spell_if_integer(walk, name + 2, opening - 2);
    if (opening != name + 1 || TOKEN_IS_ANY(&at[opening + 1], "*", "&")) return NULL;
    const char *text = token_text(&at[name]);
    if (is_one_of(up_to(text, "1234"),
                  "make_char make_uchar make_short make_ushort make_int make_uint"))
        return format("decltype(::%s::x)", text + strlen("make_"));
    // A tensor may share its name with some template's type, but D(i, j) is no cast.
    for (int i = opening + 1; i < at[opening].partner; i = at[i].partner + 1)
        if (token_is(&at[i], ",")) return NULL;
    return spell_if_integer(walk, name, name);
}

static void convert_arguments(Walk *walk, const char *type, int opening) {
    const Token *at = walk->at;
    for (int i = opening + 1; i < at[opening].partner; i++)
        if (token_angle(&at[i]) > 0) return; // a comma may be a template's
    for (int first = opening + 1, i = first; i <= at[opening].partner; i = at[i].partner + 1) {
        if (!token_is(&at[i], ",") && i < at[opening].partner) continue;
        convert(walk, type, (Span){first, i - 1});
        if (i == at[opening].partner) return;
        first = i + 1;
    }
}

static void walk_operand(Walk *walk, Span operand) {
    const Token *at = walk->at;
    const int rest = past_prefix(walk->rewriter, operand.first);
    if (rest != operand.first) {
        walk_operand(walk, (Span){rest, operand.last});
        if (token_is(&at[operand.first], "("))
            convert(walk, spell_if_integer(walk, operand.first + 1, rest - 2),
                    (Span){rest, operand.last});
        return;
    }
    if (TOKEN_IS_ANY(&at[rest], "sizeof", "decltype", "alignof", "alignas", "typeid")) return;
    for (int i = rest, angles = 0; i <= operand.last; i = at[i].partner + 1) {
        angles += token_angle(&at[i]);
        if (at[i].partner <= i || angles > 0) continue;
        walk_group(walk, i);
        const char *type = token_is(&at[i], "(") ? type_of_arguments(walk, rest, i) : NULL;
        if (type) convert_arguments(walk, type, i);
    }
}

// ---- Sums of products

// With `edits` false it only measures. Its `last` is 0 if no term starts here.
static Term read_term(Walk *walk, int first, bool edits) {
    Term term = {{first, 0}, 0};
    Span previous = {0, 0};
    for (int i = first, end; (end = past_operand(walk->rewriter, i)); i = end + 1) {
        const Span operand = {i, end - 1};
        term =
            (Term){{first, operand.last}, i > first && token_is(&walk->at[i - 1], "*") ? i - 1 : 0};
        if (edits) walk_operand(walk, operand);
        const bool goes_on = is_binary(&walk->at[end], "*/%");
        // A last * is left to the sum, which may fuse it.
        if (edits && previous.last && (goes_on || !term.times) && !has_plain_line(walk, term.span))
            wrap_right_operand(walk->rewriter, previous, &walk->at[i - 1], operand);
        if (!goes_on) break;
        previous = operand;
    }
    return term;
}

// The product that a term is, within any brackets and after any sign, as in -(a * b).
static Term product_in(Walk *walk, Term term) {
    for (int depth = 0; !term.times && depth < MAX_DEPTH; depth++) {
        const int opening = term.span.first + token_is(&walk->at[term.span.first], "-");
        if (!token_is(&walk->at[opening], "(") || walk->at[opening].partner != term.span.last)
            break;
        const Term inner = read_term(walk, opening + 1, false);
        if (inner.span.last != term.span.last - 1) break;
        term = inner;
    }
    return term;
}

static bool is_named_product(const Walk *walk, Span span) {
    for (int i = 0; span.first == span.last && i < walk->named_count; i++)
        if (token_is(&walk->at[span.first], walk->named[i].name) &&
            span.first < walk->named[i].scope_end && walk->lambdas == walk->named[i].lambdas)
            return true;
    return false;
}

// Returns whether the term is a product, which may now fuse with a sum of that type.
static bool fuse(Walk *walk, Term term, const char *addend_type) {
    const Term product = product_in(walk, term);
    Token *first = &walk->at[product.span.first];
    if (addend_type && is_named_product(walk, product.span)) {
        token_put_before(
            first, format(" ::emu::named<%s>(emu_product_%s, ", addend_type, token_text(first)));
        token_put_after(first, ")");
        return true;
    }
    return product.times &&
           wrap_factor(walk->rewriter, (Span){product.span.first, product.times - 1},
                       (Span){product.times + 1, product.span.last}, addend_type);
}

static void leave_unfused(Walk *walk, Term term) {
    if (term.times && !has_plain_line(walk, term.span))
        wrap_right_operand(walk->rewriter, (Span){term.span.first, term.times - 1},
                           &walk->at[term.times], (Span){term.times + 1, term.span.last});
}

// Terms joined by + and -. A lone one is returned, and left to whatever uses it.
static Term walk_sum(Walk *walk, int first, bool may_fuse) {
    Term previous = read_term(walk, first, true);
    for (bool is_first = true; previous.span.last; is_first = false) {
        const int sign = previous.span.last + 1;
        const Term term =
            is_binary(&walk->at[sign], "+-") ? read_term(walk, sign + 1, true) : (Term){{0, 0}, 0};
        if (!term.span.last) return is_first ? previous : (Term){{first, previous.span.last}, 0};
        const bool edits =
            may_fuse && !has_plain_line(walk, (Span){previous.span.first, term.span.last});
        const bool left = edits && is_first &&
                          fuse(walk, previous, type_of(walk->rewriter, term.span)),
                   right = edits && fuse(walk, term, type_of(walk->rewriter, previous.span));
        if (is_first && !left) leave_unfused(walk, previous);
        if (!right) leave_unfused(walk, term);
        if (edits && !left && !right)
            wrap_right_operand(walk->rewriter, previous.span, &walk->at[sign], term.span);
        previous = term;
    }
    return previous;
}

// ---- Assignments

// What is known of the statement in hand.
typedef struct Statement {
    int first, block_end;
    bool declares_no_integer;
    const Token *real_type; // if it declares floats or doubles, in a block
} Statement;

static bool may_change(const Token *name, bool is_const) {
    if (token_is_name(name - 1) || TOKEN_IS_ANY(name - 1, "&", ".")) return true;
    return !is_const &&
           (token_assignment_at(name, 1) || token_starts(name + 1, "++") ||
            token_starts(name + 1, "--") || token_starts(name - 2, "++") ||
            token_starts(name - 2, "--") ||
            (TOKEN_IS_ANY(name - 1, "(", ",", "=") && TOKEN_IS_ANY(name + 1, ")", ",")));
}

static bool stays_until_a_sum(const Walk *walk, const Statement *statement, int name) {
    const Token *at = walk->at;
    const char *text = token_text(&at[name]);
    bool is_summed = false;
    if (statement->block_end - name > FURTHEST) return false;
    for (int i = name + 1; i < statement->block_end; i++) {
        if (!token_is(&at[i], text)) continue;
        if (may_change(&at[i], token_is(&at[statement->first], "const"))) return false;
        is_summed |= TOKEN_IS_ANY(&at[i + 1], "+", "-") || TOKEN_IS_ANY(&at[i - 1], "+", "-") ||
                     token_starts(&at[i - 2], "+=") || token_starts(&at[i - 2], "-=");
    }
    return is_summed;
}

// Keeps the factors of a declaration's value beside it. Returns false if there is no need to.
static bool name_product(Walk *walk, const Statement *statement, int name, Term value) {
    Token *at = walk->at;
    if (!statement->real_type || !product_in(walk, value).times ||
        walk->named_count == MOST_NAMED || !stays_until_a_sum(walk, statement, name) ||
        !fuse(walk, value, "int"))
        return false;
    const char *type = token_text(statement->real_type), *text = token_text(&at[name]);
    token_put_before(&at[value.span.first],
                     format(" ::emu::rounded(emu_product_%s = ::emu::as_product<%s>(", text, type));
    token_put_after(&at[value.span.last], "))");
    token_put_before(&at[statement->first],
                     format(" ::emu::Product<%s> emu_product_%s; ", type, text));
    walk->named[walk->named_count++] = (NamedProduct){text, statement->block_end, walk->lambdas};
    return true;
}

// `sum += a * b` is spelled out where it can be. Taking sum's address would give it hooks.
static bool accumulate(Walk *walk, Span target, Term value) {
    Token *name = &walk->at[target.first], *sign = &walk->at[target.last + 1];
    if (!TOKEN_IS_ANY(sign, "+", "-") || !fuse(walk, value, type_of(walk->rewriter, target)))
        return false;
    if (target.first != target.last || !list_has(&walk->reals, token_text(name))) return true;
    sign[0].replacement = format("= %s", token_text(name));
    sign[1].replacement = format(" %s", token_text(sign));
    return true;
}

// As in `auto x =` and `Tensor x =`, where x has no type until it has its value.
static bool may_deduce_its_type(const Walk *walk, Span target) {
    const Token *type = &walk->at[target.first - 1];
    if (token_is(type, "const")) type--;
    return target.first == target.last && token_is_name(type) && !is_integer_type(type) &&
           (token_is(type, "auto") || list_has(&walk->rewriter->class_templates, token_text(type)));
}

static void assign(Walk *walk, const Statement *statement, Span target, Term value) {
    const Token *at = walk->at, *sign = &at[target.last + 1];
    if (value.span.last < value.span.first ||
        has_plain_line(walk, (Span){target.first, value.span.last}))
        return;
    if (!token_is(sign, "=")) {
        if (accumulate(walk, target, value)) return;
        leave_unfused(walk, value);
        wrap_right_operand(walk->rewriter, target, sign, value.span);
        return;
    }
    const bool is_declared = target.first == target.last &&
                             (sign - 2 == statement->real_type || token_is(sign - 2, ","));
    if (is_declared && name_product(walk, statement, target.first, value)) return;
    leave_unfused(walk, value);
    if (statement->declares_no_integer || may_deduce_its_type(walk, target) ||
        TOKEN_IS_ANY(&at[target.first - 1], "&", ".", "*") || token_is(&at[target.first], "&") ||
        (target.first == target.last && list_has(&walk->reals, token_text(&at[target.first]))))
        return;
    convert(walk, type_of(walk->rewriter, target), value.span);
}

// A lambda's captures and parameters are left as they are. Returns the position after it.
static int walk_lambda(Walk *walk, int opening) {
    const Token *at = walk->at;
    int body = opening;
    while (!token_closes(&at[body]) && !TOKEN_IS_ANY(&at[body], "{", ";", "=", ",") &&
           body - opening < FURTHEST)
        body = at[body].partner + 1;
    if (!token_is(&at[body], "{")) return at[opening].partner + 1;
    walk->lambdas++;
    walk_group(walk, body);
    walk->lambdas--;
    return at[body].partner + 1;
}

// Goes on to a comma, a semicolon or a bracket. If all of that is one term, it is returned as such.
static Term walk_expression(Walk *walk, const Statement *statement, int first, bool may_fuse) {
    const Token *at = walk->at;
    int i = first;
    while (!token_closes(&at[i]) && !TOKEN_IS_ANY(&at[i], ",", ";", "{") &&
           token_is_name(&at[i]) == (at[i].lexeme.kind == LEX_WORD)) {
        const Term sum = token_is(&at[i], "[") ? (Term){{0, 0}, 0} : walk_sum(walk, i, may_fuse);
        if (!sum.span.last) {
            i = token_is(&at[i], "[") ? walk_lambda(walk, i) : at[i].partner + 1;
            continue;
        }
        const int next = sum.span.last + 1, equals = token_assignment_at(at, next);
        if (i == first && (token_closes(&at[next]) || TOKEN_IS_ANY(&at[next], ",", ";")))
            return sum;
        if (!equals || walk->depth == MAX_DEPTH) {
            leave_unfused(walk, sum);
            i = next + (token_starts(&at[next], "&&") ? 2 : token_is(&at[next], "&"));
            continue;
        }
        walk->depth++;
        const Term value = walk_expression(walk, statement, equals + 1, may_fuse);
        walk->depth--;
        i = value.span.last + 1;
        if (past_operand(walk->rewriter, sum.span.first) != next || token_is(&at[i], "{")) continue;
        assign(walk, statement, sum.span, value);
        if (sum.span.first == statement->first && token_is(&at[i], ";") && !is_plain(walk, first))
            wrap_volatile_store(walk->rewriter, sum.span);
    }
    return (Term){{first, i - 1}, 0};
}

// ---- Statements

static Statement read_statement(Walk *walk, int first, int opening) {
    const Token *at = walk->at;
    Statement statement = {.first = first, .block_end = at[opening].partner};
    const int type = first + token_is(&at[first], "const");
    statement.declares_no_integer = TOKEN_IS_ANY(&at[type], "auto", "float", "double", "decltype");
    if (!TOKEN_IS_ANY(&at[type], "float", "double") || !token_is_name(&at[type + 1]))
        return statement;
    if (token_is(&at[opening], "{") && TOKEN_IS_ANY(&at[first - 1], ";", "{", "}"))
        statement.real_type = &at[type];
    const int end = tokens_statement_end(&walk->rewriter->tokens, type);
    for (int cursor = type; cursor < end && walk->reals.count < MOST_NAMED;) {
        const int name = declarator_next_name(&walk->rewriter->tokens, &cursor, end);
        if (name && !token_is(&at[name - 1], "*")) LIST_ADD(&walk->reals, token_text(&at[name]));
    }
    return statement;
}

// These are worked out by the compiler, and not by the device.
static bool is_constant_statement(const Token *word) {
    return TOKEN_IS_ANY(word, "constexpr", "static", "static_assert", "typedef", "using", "enum",
                        "namespace", "template", "extern", "__shared__", "struct", "class",
                        "union");
}

static int walk_statement(Walk *walk, int i, int opening) {
    const Token *at = walk->at;
    if (TOKEN_IS_ANY(&at[i], "if", "for", "while", "switch")) {
        const int header = i + 1 + token_is(&at[i + 1], "constexpr");
        if (header == i + 1) walk_group(walk, header);
        return token_is(&at[header], "(") ? at[header].partner + 1 : i + 1;
    }
    if (token_is(&at[i], "{")) return walk_group(walk, i), at[i].partner + 1;
    if (TOKEN_IS_ANY(&at[i], "else", "do", ";")) return i + 1;
    if (is_constant_statement(&at[i])) return tokens_statement_end(&walk->rewriter->tokens, i);

    // A builtin subscript is an integer.
    const bool returns = token_is(&at[i], "return"), may_fuse = !token_is(&at[opening], "[");
    const Statement statement = read_statement(walk, i, opening);
    for (i += returns;; i++) {
        const Term value = walk_expression(walk, &statement, i, may_fuse);
        const int end = value.span.last + 1;
        // Brackets round a product leave it to the sum outside them.
        if (!token_is(&at[opening], "(") || token_is_name(&at[opening - 1]))
            leave_unfused(walk, value);
        if (returns && !walk->lambdas && token_is(&at[end], ";"))
            convert(walk, walk->result_type, value.span);
        if (!token_is(&at[end], ",")) return end > statement.first ? end : end + 1;
        i = end;
    }
}

static void walk_group(Walk *walk, int opening) {
    if (walk->depth == MAX_DEPTH) return;
    walk->depth++;
    for (int i = opening + 1; i < walk->at[opening].partner;)
        i = walk_statement(walk, i, opening);
    walk->depth--;
}

void expressions_rewrite(Rewriter *rewriter, Declaration function) {
    Token *at = rewriter->tokens.at;
    Walk walk = {.rewriter = rewriter, .at = at};
    int parameters = function.first;
    while (parameters < function.last &&
           (!token_is(&at[parameters], "(") || token_is_decoration(&at[parameters - 1])))
        parameters = at[parameters].partner + 1;
    int type = parameters - 1;
    while (type > function.first && is_integer_type(&at[type - 1]))
        type--;
    if (type < parameters - 1 && token_is_name(&at[parameters - 1]))
        walk.result_type = tokens_spell(&rewriter->tokens, type, parameters - 2);
    for (int i = parameters; i < function.last && walk.reals.count < MOST_NAMED; i++)
        if (TOKEN_IS_ANY(&at[i], "float", "double") && token_is_name(&at[i + 1]))
            LIST_ADD(&walk.reals, token_text(&at[i + 1]));
    walk_group(&walk, function.last);
}
