#include "for_emulator.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "freshness.h"
#include "missing.h"
#include "rewriter/rewrite.h"
#include "thrust.h"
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
    LIST_ADD(&command, "-fPIE", "-ftls-model=local-exec", "-fno-strict-aliasing",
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
    if (!program->has[GPU_PART])
        LIST_ADD(&command, "-fsigned-char"); // on ARM too, as on most GPUs' hosts
    if (part == HOST_PART) add_against_merging(&command, toolkit);
    list_add_list(&command, &request->host_flags);
    if (ends_with(source, ".cu")) LIST_ADD(&command, "-frtti");
    LIST_ADD(&command, "-Wno-unknown-pragmas"); // such as nvcc's `unroll`
    if (request->strict) LIST_ADD(&command, "-Werror");
    if (part != HOST_PART) LIST_ADD(&command, "-w");
    return command;
}

// Unoptimised, so that both compilers make the same accesses, in the order of the source.
static void add_checks(List *command, const Toolkit *toolkit, bool all) {
    LIST_ADD(command, "-O0", "-fsanitize=thread,bounds,alignment,integer-divide-by-zero");
    if (toolkit->clang_version) LIST_ADD(command, "-mllvm", "-tsan-instrument-read-before-write");
    if (!all) return;
    LIST_ADD(command, "-fsanitize=signed-integer-overflow,shift-exponent,float-cast-overflow");
    if (toolkit->clang_version)
        LIST_ADD(command, "-mllvm", "-tsan-distinguish-volatile");
    else
        LIST_ADD(command, "-fsanitize=bounds-strict", "--param=tsan-distinguish-volatile=1");
}

static const char *preprocess(const Program *program, Part part, const char *source) {
    const char *ours = format("%s/toolchain/emulator/include", program->toolkit.headers);
    List command = base_command(program, part, source);
    LIST_ADD(&command, "-U_FORTIFY_SOURCE", "-D__NVCC__", "-D__CUDACC_VER_MAJOR__=12",
             "-D__CUDACC_VER_MINOR__=0", "-D__CUDACC_VER_BUILD__=0", "-D__CUDA_ARCH_LIST__=800",
             format("-I%s", ours));
    list_add_list(&command, &program->request.emulator_macros);
    if (ends_with(source, ".cu"))
        LIST_ADD(&command, "-D__CUDACC__", "-include", format("%s/cuda_runtime.h", ours));
    if (part != HOST_PART) LIST_ADD(&command, "-D__CUDA_ARCH__=800");
    list_add_list(&command, &program->stage.flags);
    list_add_list(&command, &program->stage.beside_flags);
    if (!ends_with(source, ".c")) {
        const List thrust = thrust_flags(program, format("%s.%s", source, part_names[part]));
        list_add_list(&command, &thrust);
    }
    LIST_ADD(&command, "-E", "-x", ends_with(source, ".c") ? "c" : "c++", source);
    const char *text = process_output(&command, STDOUT_FILENO);
    if (text && strlen(text) > (size_t)4 * MAX_SOURCE_BYTES)
        fail(EXIT_NOT_BUILT, "with its headers and macros, a source file may be up to 64 MiB long");
    return text;
}

// Each kernel has a function that registers it with the emulator: see emu/launch.h. It must be a
// constructor of priority 101, and gcc ignores that in a template. So it is listed here.
static bool assemble_with_constructors(const Program *program, const char *path,
                                       const char *object) {
    Text text = {0}, constructors = {0};
    text_read(&text, path, SIZE_MAX);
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

// Rewriting comes after the preprocessor, so that it sees into macros and headers.
static bool compile_text(const Program *program, Part part, const char *source, const char *object,
                         const char *text, bool all_checks) {
    const char *unit = freshness_identity(program, source);
    Rewritten rewritten =
        rewrite(text, (Rewriting){(Pass)(part - HOST_PART), unit, working_folder(), all_checks,
                                  program->toolkit.clang_version != 0});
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
    const char *path =
        format("%s.%s.%s", source, part_names[part], ends_with(source, ".c") ? "i" : "ii");
    write_file(path, rewritten.text.bytes);
    if (program->request.keep)
        write_file(format("%s/%s", program->request.keep, basename(path)), rewritten.text.bytes);

    List command = base_command(program, part, source);
    if (part == INSTRUMENTED_PART) add_checks(&command, &program->toolkit, all_checks);
    // clang forgives extra brackets only in a macro, and the macros have been expanded by now.
    if (program->toolkit.clang_version) LIST_ADD(&command, "-Wno-parentheses-equality");
    const char *assembly = part == HOST_PART ? NULL : format("%s.s", object);
    LIST_ADD(&command, "-x", ends_with(source, ".c") ? "cpp-output" : "c++-cpp-output", path,
             assembly ? "-S" : "-c", "-o", assembly ? assembly : object);
    const bool compiled = all_checks && !process_verbose
                              ? process_output(&command, STDERR_FILENO) != NULL
                              : process_run(&command);
    return compiled && (!assembly || assemble_with_constructors(program, assembly, object));
}

bool compile_for_emulator(const Program *program, Part part, const char *source,
                          const char *object) {
    const char *text = preprocess(program, part, source),
               *lack = text ? missing_in_headers(text) : NULL;
    if (lack) fputs(lack, stderr);
    if (!text || lack) return false;
    if (part != INSTRUMENTED_PART) return compile_text(program, part, source, object, text, false);
    if (compile_text(program, part, source, object, text, true)) return true;

    // A goto into a loop, say, or a compiler too old for some of the checks.
    if (!compile_text(program, part, source, object, text, false)) return false;
    fputs("ladder-cc: note: the loops of this program cannot be marked for the emulator, so some "
          "checks are off, and its profile is rough.\n",
          stderr);
    return true;
}
