#include "rules.h"

#include "review.h"

const char *rules_review(const char *preprocessed, const char *assembly, Leeway leeway) {
    Review review = {
        .leeway = leeway, .tokens = tokens_read(preprocessed), .refusals = text_from("")};
    if (assembly) {
        review.declarations = declarations_read(&review.tokens);
        review.assembly = assembly_read(assembly);
        review_spaces(&review);
        review_dynamic_shared(&review);
        review_old_shuffles(&review);
        review_too_new(&review);
    } else if (!leeway.has_cuda_12_names) {
        review_removed_names(&review);
    }
    return review.refusals.bytes;
}
