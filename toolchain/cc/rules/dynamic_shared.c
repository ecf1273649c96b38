// In one namespace, all `extern __shared__` declarations of a name must have one type.
#include <string.h>

#include "review.h"

// The rewriter calls emu::extern_shared<NAME, Type> for each, so the symbol tells both.
static const char marker[] = "_ZN3emu13extern_sharedILm";

static const Token *declaration_on(const Review *review, Line line) {
    for (const Token *token = review->tokens.at + 1; token->lexeme.kind != LEX_END; token++)
        if (token->line == line.number && token_is(token, "__shared__") &&
            ends_with(token->file, line.file))
            return token;
    return NULL;
}

static void compare(Review *review, const Use *a, const Use *b) {
    const size_t name_end = strlen(marker) + strspn(a->symbol + strlen(marker), "0123456789") + 1;
    if (equal(a->symbol, b->symbol) || strncmp(a->symbol, b->symbol, name_end) != 0) return;
    const Token *one = declaration_on(review, a->line), *other = declaration_on(review, b->line);
    if (!one || !other) return;
    review_refuse(review, one < other ? other : one,
                  one == other ? "each instance of the template gives this extern __shared__ array "
                                 "another type"
                               : format("this extern __shared__ array has another type at %s",
                                        token_place(one < other ? one : other)),
                  "Give each type a name of its own, or declare bytes and cast: extern __shared__ "
                  "__align__(16) char bytes[]; T *values = (T *)bytes;");
}

void review_dynamic_shared(Review *review) {
    enum { MOST_COMPARED = 256 };
    const Use *found[MOST_COMPARED];
    size_t count = 0;
    FOR_EACH (routine, review->assembly)
        for (size_t u = 0; u < routine->uses.count && count < MOST_COMPARED; u++)
            if (routine->uses.items[u].symbol && starts_with(routine->uses.items[u].symbol, marker))
                found[count++] = &routine->uses.items[u];
    for (size_t i = 0; i < count; i++)
        for (size_t earlier = 0; earlier < i; earlier++)
            compare(review, found[earlier], found[i]);
}
