#include "for_emulator.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "instruction_counts.h"
#include "kept_headers.h"
#include "messages.h"
#include "missing.h"
#include "toolchain/cc/rewriter/rewrite.h"
#include "toolchain/cc/rules/rules.h"
#include "toolchain/cc/source/freshness.h"
#include "toolchain/cc/source/host_compiler.h"
#include "toolchain/cc/source/preprocess.h"
#include "toolchain/support/process.h"

// Unoptimised, so that both compilers make the same accesses, in the order of the source.
static void add_checks(List *command, const Toolkit *toolkit, bool all) {
    LIST_ADD(command, "-O0", "-fsanitize=thread,bounds,alignment,integer-divide-by-zero");
    LIST_ADD(command, "-fno-trapping-math"); // so that 1.0 / 0.0 is a constant, and no mistake
    if (toolkit->clang_version) LIST_ADD(command, "-mllvm", "-tsan-instrument-read-before-write");
    LIST_ADD(command, toolkit->clang_version
                          ? "-fsanitize-coverage=bb,no-prune,trace-pc"
                          : "-fsanitize-coverage=trace-pc"); // see instruction_counts.h
    if (!all) return;
    LIST_ADD(command, "-fsanitize=signed-integer-overflow,shift-exponent,float-cast-overflow");
    if (toolkit->clang_version)
        LIST_ADD(command, "-mllvm", "-tsan-distinguish-volatile");
    else
        LIST_ADD(command, "-fsanitize=bounds-strict", "--param=tsan-distinguish-volatile=1");
}

// Each kernel has a function that registers it with the emulator: see emu/launch.h. It must be a
// constructor of priority 101, and gcc ignores that in a template. So it is listed here.
static bool assemble_with_constructors(const Program *program, Part part, const char *path,
                                       const char *object) {
    Text text = {0};
    text_read(&text, path, SIZE_MAX);
    if (part == INSTRUMENTED_PART) text = instruction_counts_added_to(text.bytes);
    Text constructors = text_from("\n.section .init_array.00101,\"aw\"\n.balign 8\n");
    for (const char *at = text.bytes; (at = strstr(at, "\n_ZN3emu6Runner")); at++) {
        const char *label = up_to(at + 1, ": \n");
        if (ends_with(label, "15register_kernelEv")) TEXT_PRINT(&constructors, ".quad %s\n", label);
    }
    text_add_string(&text, constructors.bytes);
    write_file(path, text.bytes);
    const List command = LIST(program->toolkit.cxx, "-c", path, "-o", object);
    return process_run(&command);
}

// What the emulator learns of a source when the program starts, or the link does.
static void add_marks(Text *text, const Program *program, Part part, const char *source) {
    // By this symbol, the link learns whether it took the unit from an archive.
    const char *unit = freshness_identity(program, source);
    TEXT_PRINT(text, "\n__asm__(\".weak emu_unit_%s; emu_unit_%s = 0\");\n", unit, unit);
    if (list_has(&program->request.nvcc_flags, "--default-stream=per-thread"))
        text_add_string(text,
                        "__asm__(\".pushsection .rodata; .weak emu_per_thread_default_stream; "
                        "emu_per_thread_default_stream: .byte 1; .popsection\");\n");
    if (part != HOST_PART) return;
    if (ends_with(source, ".cu") && (program->target.is_named || program->needs.hopper))
        TEXT_PRINT(text,
                   "__attribute__((constructor(101))) static void "
                   "emu_choose_device() { emu_present_device(%d); }\n",
                   program->target.device);
    if (program->stage.accepted.length)
        TEXT_PRINT(text,
                   "%s void emu_accept_line(const char *, const char *); "
                   "__attribute__((constructor(101))) static void emu_accept(void) { %s}\n",
                   ends_with(source, ".c") ? "" : "extern \"C\"", program->stage.accepted.bytes);
}

static Architecture architecture_of(Target target) {
    return target.is_specific && target.code == SM_90 ? SM_90A : (Architecture)target.code;
}

// One pass over one source. It may take several tries, each with less of our own in the text.
typedef struct Attempt {
    const Program *program;
    Part part;
    const char *source, *object;
    const char *text; // preprocessed, so that the rewriter sees into macros and headers
    Rewriting how;
    const char *rewritten; // by the last try
} Attempt;

static const char *log_of(const Attempt *attempt) {
    return format("%s.messages", attempt->object);
}

static bool try_compiling(Attempt *attempt) {
    const Program *program = attempt->program;
    const char *source = attempt->source;
    Rewritten rewritten = rewrite(attempt->text, attempt->how);
    if (rewritten.error) {
        write_file(log_of(attempt), rewritten.error);
        return false;
    }
    add_marks(&rewritten.text, program, attempt->part, source);
    const bool has_fewer_checks = attempt->part == INSTRUMENTED_PART && !attempt->how.marks_flow;
    if (attempt->rewritten && !has_fewer_checks && equal(attempt->rewritten, rewritten.text.bytes))
        return false;
    attempt->rewritten = rewritten.text.bytes;
    const char *path =
        format("%s.%s.%s", source, part_names[attempt->part], ends_with(source, ".c") ? "i" : "ii");
    if (program->request.keep)
        write_file(format("%s/%s", program->request.keep, basename(path)), rewritten.text.bytes);

    List command = host_compiler_command(program, attempt->part, source);
    if (attempt->part == INSTRUMENTED_PART)
        add_checks(&command, &program->toolkit, attempt->how.marks_flow);
    // clang forgives extra brackets only in a macro, and the macros have been expanded by now.
    // The rewriter repeats expressions in decltype.
    if (program->toolkit.clang_version)
        LIST_ADD(&command, "-Wno-parentheses-equality", "-Wno-unevaluated-expression");

    write_file(path,
               ends_with(source, ".cu")
                   ? with_kept_headers(program, &command, rewritten.text.bytes, attempt->how.unit)
                   : rewritten.text.bytes);

    // A child that an instrumented kernel launches must be able to find its fast copy too.
    const bool registers_kernels = attempt->part != HOST_PART || program->request.relocatable;
    const char *assembly = registers_kernels ? format("%s.s", attempt->object) : NULL;
    LIST_ADD(&command, "-x", ends_with(source, ".c") ? "cpp-output" : "c++-cpp-output", path,
             assembly ? "-S" : "-c", "-o", assembly ? assembly : attempt->object);
    const pid_t child = process_fork(log_of(attempt));
    if (child == 0) _exit(process_run(&command) ? EXIT_SUCCESS : EXIT_NOT_BUILT);
    return process_succeeded(child) &&
           (!assembly ||
            assemble_with_constructors(program, attempt->part, assembly, attempt->object));
}

// Adds "file:line" of each error that the last try met, and of the lines that led to it. Returns
// whether any is new.
static bool add_places_of_errors(List *places, const Attempt *attempt) {
    const size_t known = places->count;
    FOR_EACH_STRING (line, split(contents_of(log_of(attempt)), "\n")) {
        const char *end = strstr(line, ": error: ")
                                                      ?: strstr(line, ": internal compiler error: ")
                                                      ?: strstr(line, ":   required from here");
        const char *column = end ? memrchr(line, ':', (size_t)(end - line)) : NULL;
        const char *place = column ? format("%.*s", (int)(column - line), line) : NULL;
        if (place && !list_has(places, place)) LIST_ADD(places, place);
    }
    return places->count > known;
}

// What the rewriter adds may not fit a line: it cannot always tell a type from a value, and its
// marks do not fit a function in which a goto enters a loop. Those lines are then left as they are.
// If that is not enough, as with a compiler too old for some checks, all are. So the last try fails
// only on the user's own mistakes.
static bool compile_with_retries(Attempt *attempt) {
    Rewriting *how = &attempt->how;
    if (try_compiling(attempt)) return true;
    if (how->is_plain_cxx) return false;
    // A compiler that crashes, as gcc 12 does on decltype(i % (N / 2)), names one line at a time.
    while (add_places_of_errors(&how->plain_lines, attempt))
        if (try_compiling(attempt)) return true;
    if (how->marks_flow && add_places_of_errors(&how->unfollowed, attempt) &&
        try_compiling(attempt))
        return true;
    how->marks_flow = how->rewrites_expressions = false;
    return try_compiling(attempt);
}

const char *refusals_path(const char *source, Part part) {
    return format("%s.%s.refusals", source, part_names[part]);
}

// The book's headers bring back the names that CUDA 13 removed.
static void review(const Program *program, Part part, const char *source, const char *text,
                   const char *assembly) {
    const Request *request = &program->request;
    const Leeway leeway = {
        .is_relocatable = request->relocatable,
        .has_relaxed_constexpr =
            list_has(&request->emulator_macros, "-D__CUDACC_RELAXED_CONSTEXPR__"),
        .has_cuda_12_names = (program->toolkit.nvcc && program->toolkit.cuda_version < 13000) ||
                             strstr(text, "/cuda12_names.h\"") ||
                             stage_has_word(&program->stage, "CUDART_VERSION") ||
                             stage_has_word(&program->stage, "CUDA_VERSION") ||
                             stage_has_word(&program->stage, "__CUDACC_VER_MAJOR__"),
        .architecture = program->target.is_named ? program->target.code : 0,
        .refusals_are_errors = request->strict || request->refuses_like_nvcc};
    write_file(refusals_path(source, part), rules_review(text, assembly, leeway));
}

bool compile_for_emulator(const Program *program, Part part, const char *source,
                          const char *object) {
    const Side side = part == HOST_PART ? HOST_SIDE : DEVICE_SIDE;
    const char *text = preprocessed_text(source, side),
               *lack = text ? missing_in_headers(text) : NULL;
    fputs(preprocessor_messages(source, side), stderr);
    if (lack) fputs(lack, stderr);
    if (!text || lack) return false;

    const Rewriting how = {.pass = (Pass)(part - HOST_PART),
                           .architecture = architecture_of(program->target),
                           .is_architecture_named = program->target.is_named,
                           .arithmetic = program->request.arithmetic,
                           .unit = freshness_identity(program, source),
                           .folder = working_folder(),
                           .marks_flow = part == INSTRUMENTED_PART,
                           .rewrites_expressions = true,
                           .leaves_kernels_out =
                               part == HOST_PART && program->needs.fast_pass, // which has them
                           .is_for_clang = program->toolkit.clang_version != 0,
                           .is_plain_cxx = !ends_with(source, ".cu"),
                           .is_relocatable = program->request.relocatable};
    Attempt attempt = {program, part, source, object, text, how, NULL};
    const bool is_built = compile_with_retries(&attempt);
    fputs(messages_in_cudas_terms(contents_of(log_of(&attempt))), stderr);
    if (is_built && part != FAST_PART)
        review(program, part, source, text,
               part == INSTRUMENTED_PART ? contents_of(format("%s.s", object)) : NULL);
    return is_built;
}
