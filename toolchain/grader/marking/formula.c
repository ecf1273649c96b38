#include "formula.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "toolchain/support/text.h"

typedef struct Parser {
    const char *at, *trial;
} Parser;

static bool take(Parser *parser, const char *symbol) {
    parser->at += strspn(parser->at, " \t");
    if (!starts_with(parser->at, symbol)) return false;
    parser->at += strlen(symbol);
    return true;
}

static double sum(Parser *parser);

static double in_brackets(Parser *parser) {
    const double value = sum(parser);
    return take(parser, ")") ? value : NAN;
}

static double factor(Parser *parser) {
    if (take(parser, "(")) return in_brackets(parser);
    if (take(parser, "ceil(")) return ceil(in_brackets(parser));
    if (take(parser, "log2(")) return log2(in_brackets(parser));
    const char *start = parser->at;
    if (!isalpha((unsigned char)*start)) {
        const double number = strtod(start, (char **)&parser->at);
        return parser->at == start ? NAN : number;
    }
    while (isalnum((unsigned char)*parser->at) || *parser->at == '_')
        parser->at++;
    const List values = split(parser->trial, " \t");
    const char *wanted = format("%.*s=", (int)(parser->at - start), start);
    FOR_EACH_STRING (value, values)
        if (starts_with(value, wanted)) return strtod(value + strlen(wanted), NULL);
    return NAN;
}

static double product(Parser *parser) {
    for (double value = factor(parser);;) {
        if (take(parser, "*"))
            value *= factor(parser);
        else if (take(parser, "/"))
            value /= factor(parser);
        else
            return value;
    }
}

static double sum(Parser *parser) {
    for (double value = product(parser);;) {
        if (take(parser, "+"))
            value += product(parser);
        else if (take(parser, "-"))
            value -= product(parser);
        else
            return value;
    }
}

double formula_value(const char *formula, const char *trial) {
    Parser parser = {formula, trial};
    const double value = sum(&parser);
    return *parser.at || !isfinite(value) ? NAN : value;
}
