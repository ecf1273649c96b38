// The state of one source's review, which the rules of this folder share.
#ifndef CC_REVIEW_H
#define CC_REVIEW_H

#include "assembly.h"
#include "declarations.h"
#include "leeway.h"

typedef struct Review {
    Leeway leeway;
    Tokens tokens;
    Declarations declarations;
    Assembly assembly;
    List places; // that have been refused
    Text refusals;
} Review;

// A line gets only its first refusal.
static inline void review_refuse(Review *review, const Token *token, const char *what,
                                 const char *fix) {
    enum { MOST_SHOWN = 20 };
    const char *place = token_place(token);
    if (review->places.count == MOST_SHOWN || list_has(&review->places, place)) return;
    LIST_ADD(&review->places, place);
    text_add_string(&review->refusals,
                    format("%s: %s: nvcc will refuse this: %s\n  %s\n", place,
                           review->leeway.refusals_are_errors ? "error" : "warning", what, fix));
}

void review_spaces(Review *review);
void review_dynamic_shared(Review *review);
void review_removed_names(Review *review);
void review_old_shuffles(Review *review);
void review_too_new(Review *review);

#endif
