#include "preprocess.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cccl.h"
#include "host_compiler.h"
#include "lean_maths.h"
#include "shield.h"
#include "toolchain/support/process.h"

Side sides_of(const char *source) {
    return ends_with(source, ".cu") ? SIDES : DEVICE_SIDE;
}

static const char *result_path(const char *source, Side side, const char *kind) {
    return format("%s.side%d.%s", source, side, kind);
}

static void add_architecture(List *command, Target target) {
    LIST_ADD(command, format("-D__CUDA_ARCH__=%d0", target.code));
    if (target.is_specific)
        LIST_ADD(command, format("-D__CUDA_ARCH_FEAT_SM%d_ALL", target.code),
                 format("-D__CUDA_ARCH_SPECIFIC__=%d0", target.code));
}

static List command_for(const Program *program, const char *source, Side side, const char *headers,
                        const char *shielded) {
    const Needs *needs = &program->needs;
    const bool is_c = ends_with(source, ".c");
    List command =
        host_compiler_command(program, side == HOST_SIDE ? HOST_PART : FAST_PART, source);
    LIST_ADD(&command, "-U_FORTIFY_SOURCE", "-D__NVCC__", "-D__CUDACC_VER_MAJOR__=12",
             "-D__CUDACC_VER_MINOR__=0", "-D__CUDACC_VER_BUILD__=0",
             format("-D__CUDA_ARCH_LIST__=%d0", program->target.code), format("-I%s", shielded));
    if (shielded != headers) LIST_ADD(&command, format("-I%s", headers)); // for any with no shield
    list_add_list(&command, &program->request.emulator_macros);
    if (ends_with(source, ".cu"))
        LIST_ADD(&command, "-D__CUDACC__", "-include", format("%s/cuda_runtime.h", shielded));
    if (ends_with(source, ".cu") && !needs->whole_maths) LIST_ADD(&command, LEAN_MATHS_FLAG);
    if (needs->own_integer_types) LIST_ADD(&command, "-DEMU_OWN_INTEGER_TYPES");
#ifdef __x86_64__
    if (__builtin_cpu_supports("fma")) LIST_ADD(&command, "-DEMU_HAS_X86_FMA");
#endif
    if (side == DEVICE_SIDE) add_architecture(&command, program->target);
    list_add_list(&command, &program->stage.flags);
    list_add_list(&command, &program->stage.beside_flags);
    if (needs->cccl && !is_c) {
        const List cccl = cccl_flags(program);
        list_add_list(&command, &cccl);
    }
    LIST_ADD(&command, "-MT", "rule", "-MF", result_path(source, side, "d"), "-x",
             is_c ? "c" : "c++", source);
    return command;
}

// A missing header ends the run. A second one then goes on past it, for the list of files alone.
static bool run(const List *command, const char *source, Side side) {
    const char *text = result_path(source, side, "text");
    List whole = list_from(command, 0);
    LIST_ADD(&whole, "-E", "-MD", "-o", text);
    if (process_run(&whole)) return true;
    remove(text);
    List listing = list_from(command, 0);
    LIST_ADD(&listing, "-M", "-MG");
    process_output(&listing, STDERR_FILENO);
    return false;
}

void preprocess(const Program *program, const char *source) {
    const char *headers = format("%s/toolchain/emulator/include", program->toolkit.headers),
               *shielded = shielded_headers(&program->stage, headers);
    pid_t children[SIDES] = {0};
    for (Side side = 0; side < sides_of(source); side++) {
        const List command = command_for(program, source, side, headers, shielded);
        children[side] = process_fork(result_path(source, side, "log"));
        if (children[side] == 0) _exit(run(&command, source, side) ? EXIT_SUCCESS : EXIT_NOT_BUILT);
    }
    for (Side side = 0; side < sides_of(source); side++)
        process_succeeded(children[side]);
}

// nvcc lets a macro stand for `#pragma unroll`. Other compilers need the # to start its line.
static char *with_pragmas_unindented(char *text) {
    for (char *pragma = text; (pragma = strstr(pragma, " #pragma ")); pragma += 2) {
        char *start = pragma;
        while (start > text && start[-1] == ' ')
            start--;
        if (start == text || start[-1] != '\n') continue;
        const size_t indent = (size_t)(pragma + 1 - start), length = strcspn(pragma + 1, "\n");
        memset((char *)memmove(start, pragma + 1, length) + length, ' ', indent);
    }
    return text;
}

const char *preprocessed_text(const char *source, Side side) {
    Text text = {0};
    if (text_read(&text, result_path(source, side, "text"), (size_t)4 * MAX_SOURCE_BYTES))
        return with_pragmas_unindented(text.bytes);
    if (errno == EFBIG)
        fail(EXIT_NOT_BUILT, "with its headers and macros, a source file may be up to 64 MiB long");
    return NULL;
}

size_t preprocessed_bytes(const char *source, Side side) {
    struct stat status;
    return stat(result_path(source, side, "text"), &status) == 0 ? (size_t)status.st_size : 0;
}

const char *preprocessor_messages(const char *source, Side side) {
    return contents_of(result_path(source, side, "log"));
}

// They are in a rule for make, where a backslash or a second $ protects a character.
void preprocessor_list_files(List *files, const char *source, Side side) {
    Text name = {0};
    for (const char *at = strchrnul(contents_of(result_path(source, side, "d")), ' '); *at; at++) {
        const bool is_protected = *at == '$' || (*at == '\\' && at[1] && strchr(" #", at[1]));
        if (is_protected || (!strchr(" \n", *at) && !starts_with(at, "\\\n"))) {
            text_add(&name, at += is_protected, 1);
        } else if (name.length) {
            LIST_ADD(files, name.bytes);
            name = (Text){0};
        }
    }
}
