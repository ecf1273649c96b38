// Names that CUDA 12 has, and CUDA 13 does not, and the shuffles with no mask.
#include "review.h"

typedef struct Removed {
    const char *name, *successor;
} Removed;

static const Removed fields[] = {
    {"clockRate", "cudaDevAttrClockRate"},
    {"memoryClockRate", "cudaDevAttrMemoryClockRate"},
    {"deviceOverlap", "cudaDevAttrGpuOverlap"},
    {"kernelExecTimeoutEnabled", "cudaDevAttrKernelExecTimeout"},
    {"computeMode", "cudaDevAttrComputeMode"},
    {"maxTexture1DLinear", "cudaDevAttrMaxTexture1DLinearWidth"},
    {"singleToDoublePrecisionPerfRatio", "cudaDevAttrSingleToDoublePrecisionPerfRatio"},
    {"cooperativeMultiDeviceLaunch", "cudaDevAttrCooperativeLaunch"},
};

static const Removed calls[] = {
    {"cudaThreadSynchronize", "cudaDeviceSynchronize"},
    {"cudaThreadExit", "cudaDeviceReset"},
};

static const char *successor_of(const Token *token, const Removed *table, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (token_is(token, table[i].name)) return table[i].successor;
    return NULL;
}

// Whether `member` follows a variable of these names, or an element of one.
static bool is_member_of(const Token *at, const Token *member, const List *variables) {
    const Token *object = token_is(member - 1, ".")                                ? member - 2
                          : token_is(member - 1, ">") && token_is(member - 2, "-") ? member - 3
                                                                                   : NULL;
    if (object && token_is(object, "]")) object = &at[object->partner - 1];
    return object && list_has(variables, token_text(object));
}

static bool has_braces(const Token *at, const Token *opening) {
    for (const Token *token = opening; token < &at[opening->partner]; token++)
        if (token_is(token, "{")) return true;
    return false;
}

// A program that defines one of these for itself has a type before the name.
void review_old_shuffles(Review *review) {
    List defined = {0};
    for (const Token *token = review->tokens.at + 1; token->lexeme.kind != LEX_END; token++) {
        if (!token_is(token + 1, "(") || !token_is_users(token) ||
            !TOKEN_IS_ANY(token, "__shfl", "__shfl_up", "__shfl_down", "__shfl_xor", "__ballot",
                          "__any", "__all"))
            continue;
        const char *name = token_text(token);
        if (token_is_name(token - 1)) LIST_ADD(&defined, name);
        if (!list_has(&defined, name))
            review_refuse(
                review, token, format("no GPU since 2017 has %s", name),
                format(
                    "Call %s_sync, with a first argument that names the lanes, such as 0xffffffff.",
                    name));
    }
}

void review_removed_names(Review *review) {
    const Token *at = review->tokens.at;
    List properties = {0};
    bool knows_locations = false;
    for (const Token *token = at + 1; token->lexeme.kind != LEX_END; token++) {
        if (token->lexeme.kind != LEX_WORD || !token_is_users(token)) continue;
        if (token_is(token, "cudaDeviceProp") && properties.count < 100)
            LIST_ADD(&properties, token_text(token + 1 + TOKEN_IS_ANY(token + 1, "*", "&", ">")));
        knows_locations |= token_is(token, "cudaMemLocation");

        const char *attribute = successor_of(token, fields, COUNT_OF(fields)),
                   *call = successor_of(token, calls, COUNT_OF(calls));
        if (attribute && is_member_of(at, token, &properties))
            review_refuse(review, token,
                          format("CUDA 13's cudaDeviceProp has no %s", token_text(token)),
                          format("Use cudaDeviceGetAttribute(&value, %s, device).", attribute));
        if (call)
            review_refuse(review, token, format("CUDA 13 has no %s", token_text(token)),
                          format("Call %s.", call));
        if (TOKEN_IS_ANY(token, "cudaMemPrefetchAsync", "cudaMemAdvise") &&
            token_is(token + 1, "(") && !knows_locations && !has_braces(at, token + 1))
            review_refuse(
                review, token,
                format("CUDA 13's %s takes a location, and no device's number", token_text(token)),
                "Pass cudaMemLocation{cudaMemLocationTypeDevice, device}. A prefetch "
                "then takes flags, 0, before its stream.");
    }
}
