#include "survey.h"

#include <string.h>

#include "cccl.h"
#include "host_compiler.h"
#include "lean_maths.h"
#include "preprocess.h"
#include "toolchain/support/process.h"

// Returns whether it has staged any.
static bool survey_files(Program *program, const List *files) {
    Needs *needs = &program->needs;
    bool has_staged = false;
    FOR_EACH_STRING (path, *files) {
        const char *library = cccl_library_of(path);
        if (library && (!needs->cccl || starts_with(needs->cccl, "cuda/"))) needs->cccl = library;
        needs->hopper |= ends_with(path, "/ptx/hopper.cuh");
        needs->opengl |= starts_with(path, "GL/") || strstr(path, "/GL/");
        needs->is_lesson |= ends_with(path, "/demo/demo.h");
        has_staged |= stage_header_named_by_macro(&program->stage, path);
        const char *real = full_path(path);
        if (real && !starts_with(real, workspace_file(""))) LIST_ADD(&program->dependencies, real);
    }
    // Our own headers are staged too, if the program reaches them by a path.
    for (size_t i = 0; i < program->stage.copies.count; i++) {
        if (!list_has(files, program->stage.copies.items[i])) continue;
        needs->hopper |= ends_with(program->stage.originals.items[i], "/ptx/hopper.cuh");
        needs->is_lesson |= ends_with(program->stage.originals.items[i], "/demo/demo.h");
    }
    return has_staged;
}

// As in `typedef unsigned long long uint64_t;` and `using uint32_t = unsigned;`.
static bool declares_integer_type(const Token *name) {
    return starts_with(name->lexeme.start, "uint") && ends_with(token_text(name), "_t") &&
           !token_is(name - 1, ":") && TOKEN_IS_ANY(name + 1, ";", "=");
}

// A function for both sides keeps the host's arithmetic in the host pass.
static bool may_compute_with_reals(const Token *at, const Token *qualifier) {
    const Token *body = qualifier;
    while (!token_closes(body) && !TOKEN_IS_ANY(body, "{", ";"))
        body = &at[body->partner + 1];
    for (const Token *token = qualifier; token_is(body, "{") && token < &at[body->partner]; token++)
        if (TOKEN_IS_ANY(token, "float", "double", "*", "=", "static_cast") ||
            (token > body && TOKEN_IS_ANY(token, "int", "unsigned")))
            return true;
    return false;
}

static void survey_tokens(Needs *needs, const char *text) {
    const Tokens tokens = tokens_read(text);
    needs->whole_maths = needs->whole_maths || !lean_maths_is_enough(&tokens);
    for (const Token *token = tokens.at; token < tokens.at + tokens.count; token++) {
        if (token->is_system || token->lexeme.kind != LEX_WORD || token_is_ours(token)) continue;
        needs->own_integer_types |= declares_integer_type(token);
        needs->loads_libraries |= token_is(token, "dlopen");
        needs->cuda_12_names |=
            TOKEN_IS_ANY(token, "cudaDeviceProp", "cudaThreadSynchronize", "cudaThreadExit",
                         "cudaMemPrefetchAsync", "cudaMemAdvise");
        if (token_is(token, "__host__") && !needs->fast_pass)
            needs->fast_pass = may_compute_with_reals(tokens.at, token);
    }
}

// Each side's text starts with markers for the preprocessor's own macros, which differ.
static bool sides_differ(const char *host, const char *device) {
    const char *start = "/cuda_runtime.h\" 1";
    return !host || !device || !equal(strstr(host, start) ?: host, strstr(device, start) ?: device);
}

// Returns whether it has learned anything that changes how the sources are preprocessed.
static bool survey_once(Program *program) {
    Needs *needs = &program->needs;
    const Needs before = *needs;
    bool has_staged = false;
    program->target = target_of(&program->request, needs->hopper);
    program->dependencies = (List){0};
    FOR_EACH_STRING (source, program->stage.sources) {
        List files = {0};
        preprocess(program, source);
        for (Side side = 0; side < sides_of(source); side++)
            preprocessor_list_files(&files, source, side);
        has_staged |= survey_files(program, &files);

        // With a header that only nvcc has, the staged text is the best that there is.
        const char *host = preprocessed_text(source, HOST_SIDE);
        survey_tokens(needs, host ? host : program->stage.all_text.bytes);
        if (sides_of(source) != SIDES) continue;
        const char *device = preprocessed_text(source, DEVICE_SIDE);
        if (!sides_differ(host, device)) continue;
        needs->fast_pass = true;
        if (device && !needs->whole_maths) survey_tokens(needs, device);
    }
    needs->whole_maths |= needs->cccl != NULL;
    return has_staged || needs->cccl != before.cccl || needs->hopper != before.hopper ||
           needs->whole_maths != before.whole_maths ||
           needs->own_integer_types != before.own_integer_types;
}

void survey_program(Program *program) {
    Needs *needs = &program->needs;
    // This guess saves most programs a second round.
    needs->whole_maths =
        stage_has_word(&program->stage, "std") || program->request.system_folders.count;
    while (survey_once(program)) {
    }
    needs->fast_pass |= host_flags_change_arithmetic(&program->request);
    program->toolkit.uses_hopper = needs->hopper;
    if (needs->hopper && program->toolkit.gpu_code.length)
        toolkit_use_codes(&program->toolkit, program->toolkit.gpu_code.bytes);
}
