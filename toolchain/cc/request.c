#include "request.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "process.h"

static const char usage[] =
    "Usage: ladder-cc [options] FILE.cu [more .cu, .cpp or .c files] [-o PROGRAM]\n"
    "\n"
    "Builds one program that runs on the GPU, on the CPU emulator, and under the sanitizer.\n"
    "Choose when you run it: LADDER_DEVICE=auto|gpu|cpu, LADDER_SANITIZE=1.\n"
    "\n"
    "As for nvcc:\n"
    "  -o FILE  -I DIR  -D NAME[=VALUE]  -U NAME  -O0..3  -g  -G  -l LIB  -L DIR  -std=c++NN\n"
    "  -arch=sm_NN|native|all|all-major  -gencode SPEC  -rdc=true  -lineinfo  --use_fast_math\n"
    "  -Xcompiler FLAGS  -Xptxas FLAGS  -ccbin COMPILER  -Wall  -Werror  -w  -fopenmp\n"
    "\n"
    "Its own:\n"
    "  --builds LIST   which of gpu,cpu,sanitize to build (default: all that can be)\n"
    "  --nvcc PATH     the CUDA compiler, or none (default: CUDACXX, or the one found)\n"
    "  --cxx PATH      the emulator's compiler, g++ or clang++ (default: CXX, or the one found)\n"
    "  --if-changed    do nothing if PROGRAM is up to date; keeps PROGRAM.stamp beside it\n"
    "  --object        write one object file for a later link with libladder.a\n"
    "  --depfile FILE  list the files read, for make\n"
    "  --keep DIR      save the C++ that the emulator compiles in DIR\n"
    "  -v              show each command\n"
    "  --help, --version\n";

typedef struct Parser {
    char **rest;
    const char *argument, *value;
} Parser;

// Matches `NAME VALUE` and `NAME=VALUE`, or `-IVALUE` for a name of one letter.
static bool takes(Parser *parser, const char *name) {
    if (!starts_with(parser->argument, name)) return false;
    const char *after = parser->argument + strlen(name);
    if (*after && *after != '=' && strlen(name) > 2) return false;
    parser->value = *after ? after + (*after == '=') : *parser->rest++;
    if (!parser->value || !*parser->value) fail(EXIT_USAGE, "%s needs a value", name);
    return true;
}

static bool is_one_of(const char *argument, const char *words) {
    List list = {0};
    list_add_words(&list, words, " ");
    return list_has(&list, argument);
}

// To a compiler, a leading @ means "read options from this file", and a leading - an option.
static const char *as_path(const char *path) {
    return *path == '@' || *path == '-' ? format("./%s", path) : path;
}

static bool parse_own(Parser *parser, Request *request) {
    const char *argument = parser->argument;
    if (is_one_of(argument, "--help -h")) exit(fputs(usage, stdout) < 0);
    if (is_one_of(argument, "--version -V"))
        exit(puts("ladder-cc (CUDA Ladder) " LADDER_VERSION) < 0);
    if (takes(parser, "--builds"))
        list_add_words(&request->builds, parser->value, ",");
    else if (takes(parser, "--nvcc"))
        request->nvcc = parser->value;
    else if (takes(parser, "--cxx"))
        request->cxx = parser->value;
    else if (takes(parser, "--depfile"))
        request->depfile = parser->value;
    else if (takes(parser, "--keep"))
        request->keep = parser->value;
    else if (equal(argument, "--if-changed"))
        request->if_changed = true;
    else if (equal(argument, "--object"))
        request->object_only = true;
    else if (equal(argument, "-v"))
        process_verbose = true;
    else
        return equal(argument, "--example"); // needless: an example shows by its demo_start
    return true;
}

static bool parse_nvcc_only(Parser *parser, Request *request) {
    static const char *const with_value[] = {"-Xptxas",        "-ccbin",           "-maxrregcount",
                                             "--maxrregcount", "--default-stream", "-fmad",
                                             "--fmad",         "--ptxas-options"};
    const char *argument = parser->argument;
    for (size_t i = 0; i < COUNT_OF(with_value); i++) {
        if (!takes(parser, with_value[i])) continue;
        LIST_ADD(&request->nvcc_flags, format("%s=%s", with_value[i], parser->value));
        return true;
    }
    if (takes(parser, "-arch") || takes(parser, "--gpu-architecture")) {
        list_add_words(&request->architectures, parser->value, ",; ");
    } else if (takes(parser, "-gencode") || takes(parser, "--generate-code")) {
        const char *code = strstr(parser->value, "code=");
        if (!code)
            fail(EXIT_USAGE, "-gencode: '%s' is not like arch=compute_80,code=sm_80",
                 parser->value);
        list_add_words(&request->architectures, code + strlen("code="), ",[]\"");
    } else if (takes(parser, "-rdc") || takes(parser, "--relocatable-device-code")) {
        request->relocatable = equal(parser->value, "true");
    } else if (is_one_of(
                   argument,
                   "-G -lineinfo -use_fast_math --use_fast_math --extended-lambda "
                   "--expt-extended-lambda --expt-relaxed-constexpr -Wno-deprecated-gpu-targets "
                   "-allow-unsupported-compiler --allow-unsupported-compiler")) {
        LIST_ADD(&request->nvcc_flags, argument);
    } else {
        return false;
    }
    return true;
}

static bool parse_common(Parser *parser, Request *request) {
    const char *argument = parser->argument;
    if (takes(parser, "-o"))
        request->output = as_path(parser->value);
    else if (takes(parser, "-I"))
        LIST_ADD(&request->include_folders, parser->value);
    else if (takes(parser, "-D") || takes(parser, "-U"))
        LIST_ADD(&request->macros, format("%.2s%s", argument, parser->value));
    else if (takes(parser, "-l") || takes(parser, "-L"))
        LIST_ADD(&request->link_flags, format("%.2s%s", argument, parser->value));
    else if (takes(parser, "-std") || takes(parser, "--std"))
        request->standard = parser->value;
    else if (takes(parser, "-Xcompiler") || takes(parser, "--compiler-options"))
        list_add_words(&request->host_flags, parser->value, ", ");
    else if (is_one_of(argument, "-O -O0 -O1 -O2 -O3"))
        request->optimisation = equal(argument, "-O") ? "-O1" : argument;
    else if (equal(argument, "-g"))
        request->debug = true;
    else if (equal(argument, "-Werror"))
        request->strict = true;
    else if (starts_with(argument, "-Wl,") || starts_with(argument, "-fsanitize="))
        LIST_ADD(&request->link_flags, argument);
    else if (starts_with(argument, "-W") || is_one_of(argument, "-w -fopenmp -pthread -m64"))
        LIST_ADD(&request->host_flags, argument);
    else
        return false;
    return true;
}

static void parse_file(const char *path, Request *request) {
    const char *dot = strrchr(path, '.'), *extension = dot ? dot : "";
    if (is_one_of(extension, ".cu .CU .cpp .cc .cxx .c"))
        LIST_ADD(&request->sources, path);
    else if (is_one_of(extension, ".o .a .so"))
        LIST_ADD(&request->link_flags, as_path(path));
    else
        fail(EXIT_USAGE, "%s: a source file's name ends in .cu, .cpp, .cc, .cxx or .c", path);
}

Request request_parse(char **arguments) {
    Request request = {.output = "a.out", .optimisation = "-O2", .standard = "c++17"};
    Parser parser = {.rest = arguments};
    while ((parser.argument = *parser.rest++)) {
        if (*parser.argument != '-')
            parse_file(parser.argument, &request);
        else if (is_one_of(parser.argument, "-c -dc"))
            fail(EXIT_USAGE, "%s is not accepted: name all of a program's sources in one call",
                 parser.argument);
        else if (!parse_own(&parser, &request) && !parse_nvcc_only(&parser, &request) &&
                 !parse_common(&parser, &request))
            fail(EXIT_USAGE, "unknown option %s; ladder-cc --help lists the options",
                 parser.argument);
    }
    if (request.sources.count == 0) fail(EXIT_USAGE, "no source file; try ladder-cc my.cu -o my");
    if (!is_one_of(request.standard, "c++11 c++14 c++17 c++20"))
        fail(EXIT_USAGE, "-std: '%s' is not accepted; give c++11, c++14, c++17 or c++20",
             request.standard);
    for (size_t i = 0; i < request.builds.count; i++)
        if (!is_one_of(request.builds.items[i], "gpu cpu sanitize"))
            fail(EXIT_USAGE, "--builds: '%s' is not accepted; give gpu, cpu or sanitize",
                 request.builds.items[i]);
    return request;
}
