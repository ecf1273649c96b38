#include "for_emulator.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "instruction_counts.h"
#include "toolchain/cc/source/cccl.h"
#include "toolchain/cc/source/freshness.h"
#include "toolchain/cc/source/lean_maths.h"
#include "missing.h"
#include "toolchain/cc/rewriter/rewrite.h"
#include "toolchain/cc/rules/rules.h"
#include "toolchain/cc/source/shield.h"
#include "toolchain/support/process.h"

static const char *working_folder(void) {
    const char *here = getcwd(scratch(4096), 4096);
    return here ? here : ".";
}

// If two branches end with the same call, the compiler may emit it once. A finding could then name
// the wrong line, or none.
static void add_against_merging(List *command, const Toolkit *toolkit) {
    if (toolkit->clang_version)
        LIST_ADD(command, "-mllvm", "-enable-tail-merge=false", "-mllvm",
                 "-simplifycfg-sink-common=false");
    else
        LIST_ADD(command, "-fno-crossjumping", "-fno-tree-tail-merge");
}

static List base_command(const Program *program, Part part, const char *source) {
    const Request *request = &program->request;
    const Toolkit *toolkit = &program->toolkit;
    List command = {0};
    LIST_ADD(&command, toolkit->cxx, request->debugs_device ? "-O0" : request->optimisation);
    if (!ends_with(source, ".c")) LIST_ADD(&command, format("-std=gnu%s", request->standard + 1));

    // Findings read their lines from the debug data, where addr2line misreads DWARF 5. A call that
    // became a jump would have no line at all.
    LIST_ADD(&command, "-gdwarf-4", request->debug ? "-g" : "-g1", "-fno-optimize-sibling-calls");
    if (!request->debug) LIST_ADD(&command, format("-fdebug-prefix-map=%s=.", working_folder()));
    list_add_list(&command, &program->stage.debug_flags);

    // CUDA code reads floats as float4 freely. A large frame must hit a fiber's guard page.
    LIST_ADD(&command, "-fPIE", "-fno-semantic-interposition", "-fno-strict-aliasing",
             "-ffp-contract=off", "-fno-math-errno", "-fstack-clash-protection", "-pthread");
    // A lane may pass an unset variable to a shuffle that reads only another lane's. clang would
    // treat that call as undefined, and delete it.
    if (toolkit->clang_version >= 14)
        LIST_ADD(&command, "-Xclang",
                 toolkit->clang_version == 14 ? "-disable-noundef-analysis"
                                              : "-no-enable-noundef-analysis");
    if (toolkit->clang_version)
        LIST_ADD(&command, "-Qunused-arguments");
    else // -ftree-ter would give a load the line where its value is used
        LIST_ADD(&command, "-fno-gnu-unique", "-fno-tree-ter");
    // CUB names a member after the type that it stands for, which nvcc allows and gcc does not.
    if (!toolkit->clang_version && ends_with(source, ".cu") && uses_device_libraries(program))
        LIST_ADD(&command, "-fpermissive");
    if (!program->has[GPU_PART])
        LIST_ADD(&command, "-fsigned-char"); // on ARM too, as on most GPUs' hosts
    if (part == HOST_PART) add_against_merging(&command, toolkit);
    list_add_list(&command, &request->host_flags);
    if (ends_with(source, ".cu")) LIST_ADD(&command, "-frtti");
    LIST_ADD(&command, "-Wno-unknown-pragmas");    // such as nvcc's `unroll`
    LIST_ADD(&command, "-Wno-psabi");              // of a tensor map as a parameter
    LIST_ADD(&command, "-Wno-ignored-attributes"); // the rewriter gives templates aligned types
    if (request->strict) LIST_ADD(&command, "-Werror");
    if (part != HOST_PART) LIST_ADD(&command, "-w");
    return command;
}

// Unoptimised, so that both compilers make the same accesses, in the order of the source.
static void add_checks(List *command, const Toolkit *toolkit, bool all) {
    LIST_ADD(command, "-O0", "-fsanitize=thread,bounds,alignment,integer-divide-by-zero");
    LIST_ADD(command, "-fno-trapping-math"); // so that 1.0 / 0.0 is a constant, and no mistake
    if (toolkit->clang_version) LIST_ADD(command, "-mllvm", "-tsan-instrument-read-before-write");
    LIST_ADD(command, toolkit->clang_version ? "-fsanitize-coverage=bb,no-prune,trace-pc"
                                             : "-fsanitize-coverage=trace-pc"); // see instruction_counts.h
    if (!all) return;
    LIST_ADD(command, "-fsanitize=signed-integer-overflow,shift-exponent,float-cast-overflow");
    if (toolkit->clang_version)
        LIST_ADD(command, "-mllvm", "-tsan-distinguish-volatile");
    else
        LIST_ADD(command, "-fsanitize=bounds-strict", "--param=tsan-distinguish-volatile=1");
}

// The device is a Hopper only if the program is built for nothing older.
static Architecture architecture_of(const Program *program) {
    const Request *request = &program->request;
    Architecture chosen = request->architectures.count ? SM_90 : SM_80;
    if (program->toolkit.uses_hopper) chosen = SM_90A;
    for (size_t i = 0; i < request->architectures.count; i++) {
        const char *name = request->architectures.items[i];
        char *after;
        if (strtol(name + strcspn(name, "0123456789"), &after, 10) < 90) return SM_80;
        if (*after == 'a') chosen = SM_90A;
    }
    return chosen;
}

static List preprocessor_command(const Program *program, Part part, const char *source) {
    const char *object = format("%s.%s", source, part_names[part]),
               *headers = format("%s/toolchain/emulator/include", program->toolkit.headers),
               *ours = shielded_headers(program, headers, object);
    const Architecture architecture = architecture_of(program);
    const int number = architecture == SM_80 ? 800 : 900;
    List command = base_command(program, part, source);
    LIST_ADD(&command, "-U_FORTIFY_SOURCE", "-D__NVCC__", "-D__CUDACC_VER_MAJOR__=12",
             "-D__CUDACC_VER_MINOR__=0", "-D__CUDACC_VER_BUILD__=0",
             format("-D__CUDA_ARCH_LIST__=%d", number), format("-I%s", ours));
    if (ours != headers) LIST_ADD(&command, format("-I%s", headers)); // for those with no shield
    list_add_list(&command, &program->request.emulator_macros);
    if (ends_with(source, ".cu"))
        LIST_ADD(&command, "-D__CUDACC__", "-include", format("%s/cuda_runtime.h", ours));
    if (part == HOST_PART && uses_device_libraries(program))
        LIST_ADD(&command, "-DEMU_LEAVES_KERNELS_OUT");
    if (declares_integer_types(program)) LIST_ADD(&command, "-DEMU_OWN_INTEGER_TYPES");
    if (part != HOST_PART) LIST_ADD(&command, format("-D__CUDA_ARCH__=%d", number));
    if (part != HOST_PART && architecture == SM_90A)
        LIST_ADD(&command, "-D__CUDA_ARCH_FEAT_SM90_ALL", "-D__CUDA_ARCH_SPECIFIC__=900");
    list_add_list(&command, &program->stage.flags);
    list_add_list(&command, &program->stage.beside_flags);
    if (!ends_with(source, ".c")) {
        const List cccl = cccl_flags(program, object);
        list_add_list(&command, &cccl);
    }
    LIST_ADD(&command, "-E", "-x", ends_with(source, ".c") ? "c" : "c++", source);
    return command;
}

static bool is_too_long(const char *preprocessed) {
    return strlen(preprocessed) > (size_t)4 * MAX_SOURCE_BYTES;
}

static const char *preprocess(const Program *program, Part part, const char *source) {
    const bool is_lean = ends_with(source, ".cu") && lean_maths_may_do(program);
    List command = preprocessor_command(program, part, source);
    if (is_lean) LIST_ADD(&command, LEAN_MATHS_FLAG);
    const char *text = process_output(&command, STDOUT_FILENO);
    if (is_lean && text && !is_too_long(text) && !lean_maths_is_enough(text)) {
        // Again without that flag, and without the warnings, which have been given.
        command.items[command.count - 1] = "-w";
        text = process_output(&command, STDOUT_FILENO);
    }
    if (text && is_too_long(text))
        fail(EXIT_NOT_BUILT, "with its headers and macros, a source file may be up to 64 MiB long");
    return text;
}

// Each kernel has a function that registers it with the emulator: see emu/launch.h. It must be a
// constructor of priority 101, and gcc ignores that in a template. So it is listed here.
static bool assemble_with_constructors(const Program *program, Part part, const char *path,
                                       const char *object) {
    Text text = {0}, constructors = {0};
    text_read(&text, path, SIZE_MAX);
    if (part == INSTRUMENTED_PART) text = instruction_counts_added_to(text.bytes);
    text_add_string(&constructors, "\n.section .init_array.00101,\"aw\"\n.balign 8\n");
    for (const char *at = text.bytes; (at = strstr(at, "\n_ZN3emu6Runner")); at++) {
        const char *label = format("%.*s", (int)strcspn(at + 1, ": \n"), at + 1);
        if (ends_with(label, "15register_kernelEv"))
            text_add_string(&constructors, format(".quad %s\n", label));
    }
    text_add_string(&text, constructors.bytes);
    write_file(path, text.bytes);
    List command = {0};
    LIST_ADD(&command, program->toolkit.cxx, "-c", path, "-o", object);
    return process_run(&command);
}

// One try at compiling a source. The instrumented pass may need several.
typedef struct Attempt {
    const char *text; // preprocessed, so that the rewriter sees into macros and headers
    bool has_all_checks;
    List unfollowed; // see Rewriting
} Attempt;

static const char *attempts_log(void) {
    return workspace_file("attempt.log");
}

static bool compile_text(const Program *program, Part part, const char *source, const char *object,
                         const Attempt *attempt) {
    const bool all_checks = attempt->has_all_checks;
    const char *unit = freshness_identity(program, source);
    Rewritten rewritten =
        rewrite(attempt->text, (Rewriting){.pass = (Pass)(part - HOST_PART),
                                           .architecture = architecture_of(program),
                                           .is_relocatable = program->request.relocatable,
                                           .unit = unit,
                                           .folder = working_folder(),
                                           .marks_flow = all_checks,
                                           .is_for_clang = program->toolkit.clang_version != 0,
                                           .is_plain_cxx = !ends_with(source, ".cu"),
                                           .unfollowed = attempt->unfollowed});
    if (rewritten.error) {
        fputs(rewritten.error, stderr);
        return false;
    }
    // By this symbol, the link learns whether it took the unit from an archive.
    text_add_string(&rewritten.text,
                    format("\n__asm__(\".weak emu_unit_%s; emu_unit_%s = 0\");\n", unit, unit));
    if (list_has(&program->request.nvcc_flags, "--default-stream=per-thread"))
        text_add_string(&rewritten.text,
                        "__asm__(\".pushsection .rodata; .weak emu_per_thread_default_stream; "
                        "emu_per_thread_default_stream: .byte 1; .popsection\");\n");
    if (part == HOST_PART && ends_with(source, ".cu") && architecture_of(program) != SM_80)
        text_add_string(&rewritten.text, "__attribute__((constructor(101))) static void "
                                         "emu_choose_device() { emu_present_hopper(); }\n");
    if (part == HOST_PART && program->stage.accepted.length)
        text_add_string(
            &rewritten.text,
            format("%s void emu_accept_line(const char *, const char *); "
                   "__attribute__((constructor(101))) static void emu_accept(void) { %s}\n",
                   ends_with(source, ".c") ? "" : "extern \"C\"", program->stage.accepted.bytes));
    const char *path =
        format("%s.%s.%s", source, part_names[part], ends_with(source, ".c") ? "i" : "ii");
    write_file(path, rewritten.text.bytes);
    if (program->request.keep)
        write_file(format("%s/%s", program->request.keep, basename(path)), rewritten.text.bytes);

    List command = base_command(program, part, source);
    if (part == INSTRUMENTED_PART) add_checks(&command, &program->toolkit, all_checks);
    // clang forgives extra brackets only in a macro, and the macros have been expanded by now.
    if (program->toolkit.clang_version) LIST_ADD(&command, "-Wno-parentheses-equality");
    // A child that an instrumented kernel launches must be able to find its fast copy too.
    const bool registers_kernels = part != HOST_PART || program->request.relocatable;
    const char *assembly = registers_kernels ? format("%s.s", object) : NULL;
    LIST_ADD(&command, "-x", ends_with(source, ".c") ? "cpp-output" : "c++-cpp-output", path,
             assembly ? "-S" : "-c", "-o", assembly ? assembly : object);
    const pid_t child = all_checks ? process_fork(attempts_log()) : -1;
    if (child == 0) _exit(process_run(&command) ? EXIT_SUCCESS : EXIT_NOT_BUILT);
    if (!(all_checks ? process_succeeded(child) : process_run(&command))) return false;
    if (all_checks && process_verbose) fputs(contents_of(attempts_log()), stderr);
    return !assembly || assemble_with_constructors(program, part, assembly, object);
}

// "file:line" of each error that the last attempt met.
static List places_of_errors(void) {
    List lines = {0}, places = {0};
    list_add_words(&lines, contents_of(attempts_log()), "\n");
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i], *end = strstr(line, ": error: ");
        const char *column = end ? memrchr(line, ':', (size_t)(end - line)) : NULL;
        if (column) LIST_ADD(&places, format("%.*s", (int)(column - line), line));
    }
    return places;
}

// The marks may not fit a function, as when a goto enters a loop. That function then goes without
// them. If that is not enough, as with a compiler too old for some checks, they all do.
static bool compile_instrumented(const Program *program, const char *source, const char *object,
                                 const char *text) {
    Attempt attempt = {.text = text, .has_all_checks = true};
    if (compile_text(program, INSTRUMENTED_PART, source, object, &attempt)) return true;
    attempt.unfollowed = places_of_errors();
    if (attempt.unfollowed.count &&
        compile_text(program, INSTRUMENTED_PART, source, object, &attempt))
        return true;
    attempt.has_all_checks = false;
    return compile_text(program, INSTRUMENTED_PART, source, object, &attempt);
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
                             strstr(program->stage.all_text.bytes, "CUDART_VERSION") ||
                             strstr(program->stage.all_text.bytes, "CUDA_VERSION") ||
                             strstr(program->stage.all_text.bytes, "__CUDACC_VER_MAJOR__"),
        .refusals_are_errors = request->strict || request->refuses_like_nvcc};
    write_file(refusals_path(source, part), rules_review(text, assembly, leeway));
}

bool compile_for_emulator(const Program *program, Part part, const char *source,
                          const char *object) {
    const char *text = preprocess(program, part, source),
               *lack = text ? missing_in_headers(text) : NULL;
    if (lack) fputs(lack, stderr);
    if (!text || lack) return false;
    const bool is_instrumented = part == INSTRUMENTED_PART;
    if (!(is_instrumented ? compile_instrumented(program, source, object, text)
                          : compile_text(program, part, source, object, &(Attempt){.text = text})))
        return false;
    if (part != FAST_PART)
        review(program, part, source, text,
               is_instrumented ? contents_of(format("%s.s", object)) : NULL);
    return true;
}
