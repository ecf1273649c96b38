// Finds where an operand ends, such as `-a[i].x` or `(float)f<2>(y)`, from the tokens alone.
//
// C++ cannot always be read without knowing which names are types. A wrong guess here gives text
// that does not compile, and ladder-cc then leaves that line as it is.
#ifndef CC_OPERANDS_H
#define CC_OPERANDS_H

#include "rewriter.h"

// Tokens `first` to `last`.
typedef struct Span {
    int first, last;
} Span;

// Notes the user's names of types, of bit-fields and of what is volatile.
void operands_survey(Rewriter *rewriter);

// A keyword such as `unsigned`, or a name such as size_t.
bool is_integer_type(const Token *word);

// Whether the token may name a type that the user has declared, or a template's parameter.
bool is_users_type(const Rewriter *rewriter, const Token *word);

// Whether the brackets that open here hold the type of a cast.
bool is_cast(const Rewriter *rewriter, int opening);

// The position after a sign, a ++, a cast or the like that starts here. Otherwise `i` itself.
int past_prefix(const Rewriter *rewriter, int i);

// The position after the operand that starts here, or 0 if none does.
int past_operand(const Rewriter *rewriter, int i);

#endif
