// The host's code and the device's may not call each other, or use each other's variables.
#include <string.h>

#include "review.h"

// The parts of the C and C++ libraries that CUDA supplies for the device too. The last is for the
// rewriter, whose own code asks for names of types.
static const char device_headers[] = "cmath\" math.h\" mathcalls.h\" std_abs.h\" stdlib.h\" new\" "
                                     "initializer_list\" type_traits\" move.h\" typeinfo\"";
static const char device_calls[] = "printf malloc free memcpy memset alloca abs labs llabs clock "
                                   "__assert_fail __assert";

typedef struct Caller {
    const Routine *routine;
    const Declared *declared; // null if it is none of the user's functions
    bool is_reached;          // from a kernel
} Caller;

static bool is_on_device(const Declared *declared) {
    return declared->space == DEVICE_SPACE || declared->space == KERNEL_SPACE;
}

// A lambda that names no space has that of the function around it.
static const Declared *definition_of(const Review *review, const Routine *routine) {
    const bool is_local = starts_with(routine->symbol, "_ZZ");
    const Declared *found = NULL;
    for (size_t i = 0; routine->start.file && i < review->declarations.count; i++) {
        const Declared *each = &review->declarations.items[i];
        if (!each->has_body || !declared_spans(each, routine->start.file, routine->start.number))
            continue;
        if (each->is_nested && is_local) return each;
        if (each->is_nested ||
            (!equal(each->name, "operator") && !symbol_has_name(routine->symbol, each->name)))
            continue;
        if (found && found->space != each->space) return NULL;
        found = each;
    }
    return found;
}

// The name's token on that line of the caller, or with no name, the line's first token.
static const Token *mention(const Declared *caller, Line line, const char *name) {
    if (!declared_spans(caller, line.file, line.number)) return NULL;
    for (const Token *token = caller->first; token <= caller->last; token++)
        if (token->line == line.number &&
            (!name || (token_is(token, name) && !token_starts(token + 1, "::"))))
            return token;
    return NULL;
}

// Of a function or a variable that has no code here. Null unless all of its name agree.
static const Declared *declaration_of(const Review *review, const Use *use, const Declared *user) {
    const Declared *found = NULL;
    FOR_EACH (each, review->declarations) {
        if (each->is_variable == use->is_call || !*each->name || !strstr(use->symbol, each->name) ||
            !symbol_has_name(use->symbol, each->name) || !mention(user, use->line, each->name))
            continue;
        if (found && found->space != each->space) return NULL;
        found = each;
    }
    return found;
}

static bool is_supplied_for_device(const Declared *function) {
    const char *file = function->first->file;
    if (strstr(file, "/thrust/") || strstr(file, "/cuda/") || strstr(file, "/cub/")) return true;
    if (token_is_users(function->first)) return false;
    if (is_one_of(function->name, device_calls)) return true;
    // Each of these headers has a few functions for the host alone.
    const bool is_mixed = ends_with(file, "/move.h\"") ? equal(function->name, "swap")
                                                       : ends_with(file, "/stdlib.h\"");
    return !is_mixed && is_one_of(basename(file), device_headers);
}

static const char *name_of(const Declared *function, const char *symbol) {
    const bool is_standard = !token_is_users(function->first) && starts_with(symbol, "_Z");
    return starts_with(symbol, "_ZZ") ? "a lambda"
           : equal(function->name, "operator")
               ? "an operator"
               : format("%s%s", is_standard ? "std::" : "", function->name);
}

static const char *fix_for_host_call(const Declared *callee, const char *symbol) {
    if (starts_with(symbol, "_ZZ"))
        return "Write it as [=] __device__ (...) {...}, and build with --extended-lambda.";
    if (token_is_users(callee->first))
        return "Mark it __device__, or __host__ __device__ if the host calls it too.";
    if (callee->is_constant)
        return "Use CUDA's own, such as min, max, INT_MAX or FLT_MAX, or build with "
               "--expt-relaxed-constexpr.";
    return "Do this on the host, or write a __device__ function of your own.";
}

static void review_call(Review *review, const Caller *caller, Line line, const Declared *callee,
                        const char *symbol) {
    const Declared *from = caller->declared;
    const bool is_relaxed = review->leeway.has_relaxed_constexpr && callee->is_constant;
    // A nested function may share its line with the host's code, so there a name must show.
    const Token *token = mention(from, line, from->is_nested ? callee->name : NULL);
    if (!token || callee == from || callee->is_nested || is_relaxed) return;
    const char *name = name_of(callee, symbol);
    if (is_on_device(from) && callee->space == HOST_SPACE && !is_supplied_for_device(callee))
        review_refuse(review, token, format("device code calls %s, which is for the host", name),
                      fix_for_host_call(callee, symbol));
    if (from->space == HOST_SPACE && callee->space == DEVICE_SPACE && !from->is_constant &&
        !starts_with(symbol, "_ZZ"))
        review_refuse(review, token, format("host code calls %s, which is for the device", name),
                      "Mark it __host__ __device__, or mark its caller __device__.");
}

static void review_variable(Review *review, const Caller *caller, Line line,
                            const Declared *variable) {
    const Token *token = mention(caller->declared, line, variable->name);
    const bool is_looked_up = token_is(token + 1, "[") && token[2].lexeme.kind != LEX_NUMBER;
    if (variable->space == HOST_SPACE && (!variable->is_constant || is_looked_up))
        review_refuse(
            review, token,
            format("device code uses %s, which is a variable of the host's", variable->name),
            "Pass it to the kernel as an argument, or declare it __device__ or "
            "__constant__.");
}

static void review_undefined(Review *review, const Caller *caller, const Use *use) {
    const Declared *used = declaration_of(review, use, caller->declared);
    const Token *token = mention(caller->declared, use->line, used ? used->name : "cout");
    if (!token) return;
    if (!used && caller->is_reached && equal(use->symbol, "_ZSt4cout"))
        review_refuse(review, token, "device code uses std::cout", "Call printf.");
    else if (used && used->is_variable && caller->is_reached)
        review_variable(review, caller, use->line, used);
    else if (used && used->space == DEVICE_SPACE && caller->is_reached && !used->has_body &&
             !review->leeway.is_relocatable)
        review_refuse(review, token, format("the body of %s is in another file", used->name),
                      "Build every file with -rdc=true, or move the function to a header.");
    else if (used && !used->is_variable)
        review_call(review, caller, use->line, used, use->symbol);
}

// A function that was inlined shows only as its lines, among the caller's.
static const Declared *inlined_at(const Review *review, Line line) {
    const Declared *found = NULL;
    FOR_EACH (each, review->declarations) {
        if (!each->has_body || !declared_spans(each, line.file, line.number)) continue;
        if (found) return NULL;
        found = each;
    }
    return found && token_is_users(found->first) ? found : NULL;
}

// The call's own line may have no code, so it is the next one that has the name.
static void review_inlined_call(Review *review, const Declared *caller, Line line,
                                const Declared *callee) {
    const Token *name = caller->first;
    while (name < caller->last && (name->line < line.number || !token_is(name, callee->name)))
        name++;
    if (name < caller->last)
        review_call(review, &(Caller){.declared = caller}, (Line){line.file, name->line}, callee,
                    "");
}

static void review_caller(Review *review, const Caller *callers, Caller caller) {
    const Declared *own = caller.declared;
    const Routine *routine = caller.routine;
    Line own_line = routine->start;
    FOR_EACH (use, routine->uses) {
        if (!use->symbol) {
            const bool is_own = declared_spans(own, use->line.file, use->line.number);
            if (is_own) own_line = use->line;
            caller.declared = is_own ? own : inlined_at(review, use->line);
            if (!is_own && caller.declared)
                review_inlined_call(review, own, own_line, caller.declared);
            continue;
        }
        if (!caller.declared || caller.declared->space == EITHER_SPACE) continue;
        const Routine *called = assembly_find(&review->assembly, use->symbol);
        const Declared *callee = called ? callers[called - review->assembly.items].declared : NULL;
        if (callee && use->is_call) review_call(review, &caller, use->line, callee, use->symbol);
        if (!called && !strstr(use->symbol, "emu_") && !starts_with(use->symbol, "_ZN3emu") &&
            !starts_with(use->symbol, "__ubsan"))
            review_undefined(review, &caller, use);
    }
}

static void reach(const Assembly *assembly, Caller *callers, const Routine *routine) {
    if (!routine || callers[routine - assembly->items].is_reached) return;
    callers[routine - assembly->items].is_reached = true;
    FOR_EACH (use, routine->uses)
        if (use->is_call) reach(assembly, callers, assembly_find(assembly, use->symbol));
}

static bool is_declared_by_user(const Review *review, const Token *name) {
    FOR_EACH (each, review->declarations)
        if (token_is(name, each->name)) return true;
    return false;
}

// The emulator's own functions name no space, so the usual ones are known by name.
static void review_builtins(Review *review, const Declared *host_function) {
    for (const Token *token = host_function->first; token < host_function->last; token++) {
        if (token_is(token, "__device__")) return;
        if (TOKEN_IS_ANY(token, "__syncthreads", "__syncwarp", "__threadfence", "__shfl_sync",
                         "__shfl_down_sync", "__shfl_up_sync", "__shfl_xor_sync", "__ballot_sync",
                         "__popc", "__clz", "__ffs", "__ldg", "atomicAdd", "atomicSub", "atomicMin",
                         "atomicMax", "atomicCAS", "atomicExch", "atomicInc", "atomicOr") &&
            token_is(token + 1, "(") && !is_declared_by_user(review, token))
            review_refuse(review, token,
                          format("host code calls %s, which is for the device", token_text(token)),
                          "Mark this function __device__ or __global__.");
    }
}

void review_spaces(Review *review) {
    const Assembly *assembly = &review->assembly;
    Caller *callers = scratch((assembly->count + 1) * sizeof *callers);
    for (size_t i = 0; i < assembly->count; i++) {
        const Routine *routine = &assembly->items[i];
        callers[i].routine = routine;
        callers[i].declared = definition_of(review, routine);
    }
    // A kernel's body is in a local class. The function around that only launches it.
    for (size_t i = 0; i < assembly->count; i++) {
        if (!callers[i].declared || callers[i].declared->space != KERNEL_SPACE) continue;
        if (starts_with(callers[i].routine->symbol, "_ZZ"))
            reach(assembly, callers, callers[i].routine);
        else
            callers[i].declared = NULL;
    }
    for (size_t i = 0; i < assembly->count; i++) {
        const Declared *declared = callers[i].declared;
        if (!declared || !token_is_users(declared->first) || declared->space == EITHER_SPACE)
            continue;
        review_caller(review, callers, callers[i]);
        if (declared->space == HOST_SPACE && !declared->is_constant)
            review_builtins(review, declared);
    }
}
