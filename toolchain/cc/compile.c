#include "compile.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "missing.h"
#include "process.h"
#include "rewrite.h"

const char *const build_names[BUILD_KINDS] = {"gpu", "cpu", "sanitize"};

// ---- With nvcc

static List nvcc_command(const Program *program) {
    const Request *request = &program->request;
    List command = {0}, host_flags = {0};
    LIST_ADD(&command, program->toolkit.nvcc, request->optimisation, "-Wno-deprecated-gpu-targets");
    list_add_list(&command, &program->toolkit.gencode_flags);
    list_add_list(&command, &request->nvcc_flags);
    if (request->debug) LIST_ADD(&command, "-g");
    if (request->strict) LIST_ADD(&command, "-Werror=all-warnings");
    if (list_has(&request->host_flags, "-w")) LIST_ADD(&command, "-w");

    LIST_ADD(&host_flags, "-fPIE", "-fno-gnu-unique", "-ffp-contract=off");
    list_add_list(&host_flags, &request->host_flags);
    list_add_list(&host_flags, &program->stage.beside_flags);
    for (size_t i = 0; i < host_flags.count; i++)
        LIST_ADD(&command, format("-Xcompiler=%s", host_flags.items[i]));
    return command;
}

static bool compile_for_gpu(const Program *program, const char *source, const char *object) {
    List command = nvcc_command(program);
    list_add_list(&command, &program->stage.flags);
    if (!ends_with(source, ".c")) {
        const char *text = program->stage.all_text.bytes;
        LIST_ADD(&command, format("-std=%s", program->request.standard));
        if (strstr(text, "cudaDeviceProp") || strstr(text, "cudaThread"))
            LIST_ADD(&command, "-include", "common/book/cuda12_names.h");
    }
    LIST_ADD(&command, "--threads=0", program->request.relocatable ? "-dc" : "-c", source, "-o",
             object);
    return process_run(&command);
}

static bool link_device_code(const Program *program, List *objects) {
    List command = nvcc_command(program);
    list_add_list(&command, objects);
    LIST_ADD(objects, workspace_file("device-link.o"));
    LIST_ADD(&command, "-dlink", "-o", workspace_file("device-link.o"));
    return process_run(&command);
}

// ---- For the emulator

static List emulator_command(const Program *program, BuildKind kind, const char *source) {
    const Request *request = &program->request;
    List command = {0};
    LIST_ADD(&command, program->toolkit.cxx,
             kind == BUILD_SANITIZE ? "-Og" : request->optimisation);
    if (!ends_with(source, ".c")) LIST_ADD(&command, format("-std=gnu%s", request->standard + 1));

    // Diagnoses read their lines from the debug data, where addr2line misreads DWARF 5.
    LIST_ADD(&command, "-gdwarf-4", request->debug ? "-g" : "-g1");
    const char *here = getcwd(scratch(4096), 4096);
    if (here && !request->debug) LIST_ADD(&command, format("-fdebug-prefix-map=%s=.", here));

    // CUDA code reads floats as float4 freely. A large frame must hit a fiber's guard page.
    LIST_ADD(&command, "-fPIE", "-ftls-model=local-exec", "-fno-strict-aliasing",
             "-ffp-contract=off", "-fno-math-errno", "-fstack-clash-protection", "-pthread");
    LIST_ADD(&command, program->toolkit.cxx_is_clang ? "-Qunused-arguments" : "-fno-gnu-unique");
    if (kind == BUILD_SANITIZE) {
        LIST_ADD(&command, "-fsanitize=thread,bounds,alignment");
        if (program->toolkit.cxx_is_clang)
            LIST_ADD(&command, "-mllvm", "-tsan-instrument-read-before-write");
        else
            LIST_ADD(&command, "-Wno-tsan");
    }
    list_add_list(&command, &request->host_flags);
    LIST_ADD(&command, "-Wno-unknown-pragmas"); // such as nvcc's `unroll`
    if (request->strict) LIST_ADD(&command, "-Werror");
    return command;
}

static void add_preprocessor_flags(List *command, const Program *program) {
    LIST_ADD(command, "-U_FORTIFY_SOURCE",
             format("-I%s/toolchain/emulator/include", program->toolkit.headers));
    list_add_list(command, &program->stage.flags);
    list_add_list(command, &program->stage.beside_flags);
}

// Rewriting comes after the preprocessor, so that it sees into macros and headers.
static bool rewrite_for_emulator(const Program *program, BuildKind kind, const char *source,
                                 const char *result) {
    if (program->stage.arch_test) {
        fprintf(stderr,
                "%s: error: the emulator lacks separate host and device code (testing whether "
                "__CUDA_ARCH__ is defined)\n",
                program->stage.arch_test);
        return false;
    }
    List command = emulator_command(program, kind, source);
    LIST_ADD(&command, "-D__CUDACC__", "-D__CUDA_ARCH__=800", "-include",
             format("%s/toolchain/emulator/include/cuda_runtime.h", program->toolkit.headers));
    add_preprocessor_flags(&command, program);
    LIST_ADD(&command, "-E", "-x", "c++", source);
    const char *preprocessed = process_output(&command, STDOUT_FILENO);
    if (!preprocessed) return false;
    if (strlen(preprocessed) > (size_t)4 * MAX_SOURCE_BYTES)
        fail(EXIT_NOT_BUILT, "with its headers and macros, a source file may be up to 64 MiB long");
    const char *library = missing_feature_in_headers(preprocessed);
    if (library) fail(EXIT_NOT_BUILT, "error: the emulator lacks %s", library);

    const Checks checks = program->toolkit.cxx_is_clang ? CHECKS_AND_CASTS : CHECKS;
    const Rewritten rewritten = rewrite(preprocessed, kind == BUILD_SANITIZE ? checks : NO_CHECKS);
    if (rewritten.error) {
        fputs(rewritten.error, stderr);
        return false;
    }
    if (rewritten.note)
        write_file(workspace_file(format("%s.note", build_names[kind])), rewritten.note);
    write_file(result, rewritten.text.bytes);
    if (program->request.keep)
        write_file(format("%s/%s", program->request.keep, basename(result)), rewritten.text.bytes);
    return true;
}

static bool compile_for_emulator(const Program *program, BuildKind kind, const char *source,
                                 const char *object) {
    List command = emulator_command(program, kind, source);
    if (ends_with(source, ".cu")) {
        const char *rewritten = format("%s.%s.ii", source, build_names[kind]);
        if (!rewrite_for_emulator(program, kind, source, rewritten)) return false;
        // Macros are gone by now, and with them the excuse for their extra brackets.
        if (program->toolkit.cxx_is_clang) LIST_ADD(&command, "-Wno-parentheses-equality");
        LIST_ADD(&command, rewritten);
    } else {
        add_preprocessor_flags(&command, program);
        LIST_ADD(&command, "-x", ends_with(source, ".c") ? "c" : "c++", source);
    }
    LIST_ADD(&command, "-c", "-o", object);
    return process_run(&command);
}

// ---- Sealing

// Pairs of a function that the program calls, and ours that it gets. See launcher/unread_errors.c.
static const char *const watched_calls[] = {"main=main_of_the_program",
                                            "exit=ladder_exit",
                                            "cudaDeviceReset=ladder_device_reset",
                                            "cudaGetErrorString=ladder_error_string",
                                            "cudaGetErrorName=ladder_error_name",
                                            "cudaPeekAtLastError=ladder_peek_at_last_error",
                                            NULL};

// See emulator/hooks.c. The mangled names are new, new[], and delete and delete[] in two forms.
static const char *const checked_calls[] = {"memcpy=emu_checked_memcpy",
                                            "memmove=emu_checked_memmove",
                                            "memset=emu_checked_memset",
                                            "malloc=emu_checked_malloc",
                                            "free=emu_checked_free",
                                            "_Znwm=emu_checked_new",
                                            "_Znam=emu_checked_new_array",
                                            "_ZdlPv=emu_checked_delete",
                                            "_ZdaPv=emu_checked_delete_array",
                                            "_ZdlPvm=emu_checked_delete_sized",
                                            "_ZdaPvm=emu_checked_delete_array_sized",
                                            NULL};

static bool redirect_calls(const char *object, BuildKind kind) {
    List pairs = {0}, command = {0};
    list_add_each(&pairs, watched_calls);
    if (kind == BUILD_SANITIZE) list_add_each(&pairs, checked_calls);
    LIST_ADD(&command, "objcopy");
    for (size_t i = 0; i < pairs.count; i++)
        LIST_ADD(&command, "--redefine-sym", pairs.items[i]);
    LIST_ADD(&command, object);
    return process_run(&command);
}

// What the launcher needs of a build. See launcher/launcher.h.
static const char *const exported[] = {"ladder_enter", "ladder_takes_options", NULL};

// Each build gets its own copy of our libraries, and hides every name, so that three can share a
// program. Its constructors move to a section of their own, to run only if it is chosen.
static bool seal(const Program *program, BuildKind kind, const List *objects) {
    const char *name = build_names[kind], *sealed = workspace_file(format("%s.o", name));
    const char *script = workspace_file(format("%s.ld", name));
    write_file(script, format("SECTIONS { ladder_constructors_%s 0 : "
                              "{ *(SORT_BY_INIT_PRIORITY(.init_array.*)) *(.init_array) } }\n",
                              name));
    List link = {0}, hide = {0};
    LIST_ADD(&link, "ld", "-r", "--force-group-allocation", "-d", "-T", script, "-u",
             "ladder_enter", "-o", sealed);
    list_add_list(&link, objects);
    LIST_ADD(&link, program->toolkit.launcher_library, program->toolkit.library);
    if (kind != BUILD_GPU) LIST_ADD(&link, program->toolkit.emulator_library);
    LIST_ADD(&hide, "objcopy", sealed);
    for (const char *const *symbol = exported; *symbol; symbol++)
        LIST_ADD(&hide, format("--redefine-sym=%s=%s_%s", *symbol, *symbol, name),
                 format("--keep-global-symbol=%s_%s", *symbol, name));
    return process_run(&link) && process_run(&hide);
}

bool compile_build(const Program *program, BuildKind kind) {
    List objects = {0};
    for (size_t i = 0; i < program->stage.sources.count; i++) {
        const char *source = program->stage.sources.items[i];
        const char *object = format("%s.%s.o", source, build_names[kind]);
        const bool compiled = kind == BUILD_GPU
                                  ? compile_for_gpu(program, source, object)
                                  : compile_for_emulator(program, kind, source, object);
        if (!compiled || !redirect_calls(object, kind)) return false;
        LIST_ADD(&objects, object);
    }
    if (kind == BUILD_GPU && program->request.relocatable && !link_device_code(program, &objects))
        return false;
    return seal(program, kind, &objects);
}
