// Lists the functions and the global variables of a source, with the side that each belongs to.
#ifndef CC_DECLARATIONS_H
#define CC_DECLARATIONS_H

#include "toolchain/cc/rewriter/tokens.h"

// nvcc's execution spaces. No rule applies to EITHER_SPACE, so it also stands for a doubt.
typedef enum Space { EITHER_SPACE, HOST_SPACE, DEVICE_SPACE, KERNEL_SPACE } Space;

typedef struct Declared {
    const char *name; // "operator" for any operator, and empty for a lambda
    const Token *first, *last;
    Space space;
    bool is_variable, has_body, is_nested, is_template;
    bool is_constant; // a constexpr function, or a const variable
} Declared;

typedef ARRAY_OF(Declared) Declarations;

Declarations declarations_read(const Tokens *tokens);

bool declared_spans(const Declared *declared, const char *file, int line);

// Whether this is one of the names that make up a symbol, which may be mangled.
bool symbol_has_name(const char *symbol, const char *name);

#endif
