// What the GPU that -arch names does not have.
#include "review.h"

static const struct Feature {
    int since;
    const char *names;
} features[] = {
    {80, "__reduce_add_sync __reduce_min_sync __reduce_max_sync __reduce_and_sync __reduce_or_sync "
         "__reduce_xor_sync __float_to_tf32"},
    {90, "this_cluster __cluster_dims__ __cluster_map_shared_rank __cluster_query_shared_rank "
         "__isClusterShared cudaGridDependencySynchronize cudaTriggerProgrammaticLaunchCompletion"},
};

// A wmma fragment of these types. Returns the type's token, or null.
static const Token *ampere_fragment_at(const Token *token) {
    if (!token_is(token, "fragment") || !token_is(token + 1, "<")) return NULL;
    while (!token_closes(token) &&
           !TOKEN_IS_ANY(token, ">", ";", "tf32", "__nv_bfloat16", "double"))
        token++;
    return token->lexeme.kind == LEX_WORD ? token : NULL;
}

static int first_architecture_of(const Token *token) {
    for (size_t i = 0; token_is(token + 1, "(") && i < COUNT_OF(features); i++)
        if (is_one_of(token_text(token), features[i].names)) return features[i].since;
    return ampere_fragment_at(token) ? 80 : 0;
}

static bool has_code(const Assembly *assembly, const Token *token) {
    FOR_EACH (routine, *assembly)
        FOR_EACH (use, routine->uses)
            if (use->line.number == token->line && ends_with(token->file, use->line.file))
                return true;
    return false;
}

static bool is_users_own(const Review *review, const Token *name) {
    FOR_EACH (each, review->declarations)
        if (token_is(name, each->name) && token_is_users(each->first)) return true;
    return false;
}

// A template or an inline function may never be used, so there the line must have code.
void review_too_new(Review *review) {
    const int architecture = review->leeway.architecture;
    for (size_t i = 0; architecture && i < review->declarations.count; i++) {
        const Declared *function = &review->declarations.items[i];
        if (!function->has_body || !token_is_users(function->first)) continue;
        const bool is_used = function->space == KERNEL_SPACE && !function->is_template;
        for (const Token *token = function->first; token < function->last; token++) {
            const int since = token->lexeme.kind == LEX_WORD ? first_architecture_of(token) : 0;
            if (since <= architecture || is_users_own(review, token) ||
                (!is_used && !has_code(&review->assembly, token)))
                continue;
            const Token *type = ampere_fragment_at(token);
            review_refuse(review, token,
                          format("sm_%d has no %s%s", architecture, type ? "fragment of " : "",
                                 token_text(type ? type : token)),
                          format("Build with -arch=sm_%d or later, or put it under #if "
                                 "__CUDA_ARCH__ >= %d0.",
                                 since, since));
        }
    }
}
