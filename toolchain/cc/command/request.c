#include "request.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "arguments.h"
#include "stand_in.h"
#include "toolchain/support/installation.h"
#include "toolchain/support/process.h"

static const char usage[] =
    "Usage: ladder-cc [options] FILE.cu [more .cu, .cpp, .c, .o or .a files] [-o PROGRAM]\n"
    "\n"
    "Builds one program that runs on the GPU, and on the CPU emulator with or without its checks.\n"
    "Choose when you run it: LADDER_DEVICE=auto|gpu|cpu, LADDER_SANITIZE=0|1, LADDER_PROFILE=1,\n"
    "LADDER_CARD=NAME, LADDER_SAMPLE=1.\n"
    "\n"
    "As for nvcc:\n"
    "  -o FILE  -odir DIR  -c  -dc  -dlink  -lib  -shared  -run  -x cu|c++|c  -optf FILE\n"
    "  -ON  -g  -G  -std=c++NN  -l LIB  -L DIR  -t N  -dlto  -m64\n"
    "  -I DIR  -isystem DIR  -include FILE  -D NAME[=VALUE]  -U NAME  -M  -MD  -MF FILE  -MT "
    "TARGET\n"
    "  -arch=sm_NN|native|all|all-major  -code LIST  -gencode SPEC  -rdc=true  --default-stream "
    "KIND\n"
    "  -Xcompiler FLAGS  -Xlinker FLAGS  -Xptxas FLAGS  -ccbin COMPILER  -Wall  -Werror [KIND]\n"
    "  -w  -fopenmp  -lineinfo  --extended-lambda  --use_fast_math  -fmad=false  -ftz=true\n"
    "  -ptx, -cubin, -fatbin and -E go to nvcc itself\n"
    "\n"
    "Its own:\n"
    "  --builds LIST   which of gpu,cpu,sanitize to build (default: all that can be)\n"
    "  --nvcc PATH     the CUDA compiler, or none (default: CUDACXX, or the one found)\n"
    "  --cxx PATH      the emulator's compiler, g++ or clang++ (default: CXX, or the one found)\n"
    "  --share-ptx     with no GPU and no -arch, build sm_80 and later from one PTX, which is "
    "quicker\n"
    "  --if-changed    do nothing if PROGRAM is up to date; keeps PROGRAM.stamp beside it\n"
    "  --refuse-like-nvcc  fail on what nvcc would refuse, but not on other warnings\n"
    "  --object        write one object file for a later link with libladder.a\n"
    "  --depfile FILE  list the files read, for make\n"
    "  --keep DIR      save the C++ that the emulator compiles in DIR\n"
    "  --editor-config print a .clangd file, so that an editor understands CUDA with no toolkit\n"
    "  -v              show each command\n"
    "  --help, --version\n";

// Options that go to nvcc as they are, without and with a value.
static const char nvcc_switches[] =
    "-lineinfo --generate-line-info -use_fast_math --use_fast_math "
    "-extended-lambda --extended-lambda -expt-extended-lambda "
    "--expt-extended-lambda -expt-relaxed-constexpr "
    "--expt-relaxed-constexpr -Wno-deprecated-gpu-targets "
    "--Wno-deprecated-gpu-targets -Wno-deprecated-declarations "
    "-allow-unsupported-compiler --allow-unsupported-compiler "
    "-restrict --restrict -src-in-ptx --source-in-ptx "
    "-extra-device-vectorization --extra-device-vectorization "
    "-Wreorder --Wreorder -Wdefault-stream-launch --Wdefault-stream-launch "
    "-Wmissing-launch-bounds --Wmissing-launch-bounds -Wext-lambda-captures-this "
    "--Wext-lambda-captures-this --Wno-deprecated-declarations "
    "-err-no --display-error-number";
static const char nvcc_settings[] =
    "-Xptxas --ptxas-options -Xnvlink --nvlink-options -Xcudafe -Xfatbin -ccbin --compiler-bindir "
    "-maxrregcount --maxrregcount "
    "-fmad --fmad -ftz --ftz -prec-div --prec-div -prec-sqrt --prec-sqrt -diag-suppress "
    "--diag-suppress -diag-warn --diag-warn -diag-error --diag-error -dopt --dopt "
    "-static-global-template-stub --static-global-template-stub -compress-mode --compress-mode";

// Options of nvcc's that are accepted and have nothing to do here, without and with a value.
static const char idle_switches[] =
    "-link --link -keep --keep -save-temps --save-temps -objtemp "
    "--objdir-as-tempdir -m64 --m64 -dlto --dlink-time-opt -lto --lto -no-compress --no-compress "
    "-forward-unknown-to-host-linker --forward-unknown-to-host-linker";
static const char idle_settings[] =
    "-cudart --cudart -cudadevrt --cudadevrt -t --threads -m --machine "
    "-keep-dir --keep-dir -split-compile --split-compile";

static const char warning_kinds[] =
    "all-warnings cross-execution-space-call reorder "
    "deprecated-declarations default-stream-launch missing-launch-bounds ext-lambda-captures-this";

// These begin like -o and -l, and are options of their own.
static bool is_lookalike(const char *argument) {
    return is_one_of(up_to(argument, "="),
                     "-objtemp -optf -opt-info -optix-ir -ofc -openmp -link -lib -lineinfo "
                     "-ldir -ltoir -lto -ldoc -list-gpu-arch -list-gpu-code");
}

static bool parse_own(Parser *parser, Request *request) {
    const char *argument = parser->argument;
    if (is_one_of(argument, "--help -h")) exit(fputs(usage, stdout) < 0);
    if (is_one_of(argument, "--version -V"))
        exit(puts(request->stands_in ? "ladder-cc (CUDA Ladder) " LADDER_VERSION
                                       ", as " STAND_IN_VERSION
                                     : "ladder-cc (CUDA Ladder) " LADDER_VERSION) < 0);
    if (takes(parser, "--builds"))
        list_add_words(&request->builds, parser->value, ",");
    else if (takes(parser, "--nvcc"))
        request->nvcc = parser->value;
    else if (takes(parser, "--cxx"))
        request->cxx = parser->value;
    else if (takes(parser, "--depfile"))
        request->depfile = parser->value;
    else if (!request->stands_in && takes(parser, "--keep"))
        request->keep = parser->value;
    else if (equal(argument, "--if-changed"))
        request->if_changed = true;
    else if (equal(argument, "--refuse-like-nvcc"))
        request->refuses_like_nvcc = true;
    else if (equal(argument, "--object"))
        request->object_only = true;
    else if (equal(argument, "--editor-config"))
        request->goal = GOAL_EDITOR;
    else if (request->is_toolkits && is_one_of(argument, "-v --verbose"))
        stand_in_describe();
    else if (is_one_of(argument, "-v --verbose"))
        process_verbose = true;
    else
        return false;
    return true;
}

static bool parse_goal(Parser *parser, Request *request) {
    const char *argument = parser->argument;
    if (is_one_of(argument, "-dc --device-c")) request->relocatable = true;
    if (is_one_of(argument, "-c --compile -dc --device-c -dw --device-w")) {
        if (request->goal == GOAL_PROGRAM) request->goal = GOAL_OBJECTS;
    } else if (is_one_of(argument, "-lib --lib"))
        request->goal = GOAL_ARCHIVE;
    else if (is_one_of(argument, "-dlink --device-link"))
        request->goal = GOAL_DEVICE_LINK;
    else if (is_one_of(argument,
                       "-M -MM --generate-dependencies --generate-nonsystem-dependencies"))
        request->goal = GOAL_DEPENDENCIES;
    else if (is_one_of(argument, "-ptx --ptx -cubin --cubin -fatbin --fatbin -cuda --cuda -E "
                                 "--preprocess -optix-ir --optix-ir -dryrun --dryrun "
                                 "--list-gpu-arch --list-gpu-code -arch-ls -code-ls"))
        request->goal = GOAL_NVCCS_OWN;
    else if (is_one_of(argument, "-MD -MMD --generate-dependencies-with-compile "
                                 "--generate-nonsystem-dependencies-with-compile"))
        request->writes_dependencies = true;
    else if (is_one_of(argument, "-MP --generate-dependency-targets"))
        request->phony_targets = true;
    else if (takes(parser, "-MF --dependency-output"))
        request->depfile = parser->value;
    else if (takes(parser, "-MT --dependency-target-name"))
        request->dependency_target = parser->value;
    else if (is_one_of(argument, "-run --run"))
        request->runs = true;
    else if (is_one_of(argument, "-shared --shared"))
        request->is_shared = true;
    else if (is_one_of(argument,
                       "-forward-unknown-to-host-compiler --forward-unknown-to-host-compiler "
                       "-forward-unknown-opts --forward-unknown-opts"))
        parser->passes_unknown = true;
    else
        return is_one_of(argument, idle_switches);
    return true;
}

static void add_emulator_macro(Request *request, const char *argument, const char *word,
                               const char *macro) {
    if (strstr(argument, word)) LIST_ADD(&request->emulator_macros, format("-D%s", macro));
}

// Code with no `source` is made from the PTX of its own architecture.
static void add_architectures(Request *request, const char *names, const char *source) {
    const List list = split(names, ",; []\"\\");
    FOR_EACH_STRING (name, list) {
        if (starts_with(name, "lto_")) name = format("sm_%s", name + 4); // we do no such linking
        LIST_ADD(&request->architectures, name);
        LIST_ADD(&request->source_architectures, source ? source : name);
    }
}

// With -code, an -arch before it names only the PTX that the code is made from.
static void add_codes(Request *request, const char *names) {
    List *sources = &request->source_architectures;
    const char *source = sources->count ? sources->items[sources->count - 1] : NULL;
    if (source && equal(source, request->architectures.items[sources->count - 1]))
        request->architectures.count = --sources->count;
    add_architectures(request, names, source);
}

static bool nvcc_setting(const Request *request, const char *name, bool usual) {
    bool value = usual;
    FOR_EACH_STRING (flag, request->nvcc_flags)
        if (starts_with(flag + strspn(flag, "-"), format("%s=", name)))
            value = !ends_with(flag, "=false") && !ends_with(flag, "=0");
    return value;
}

static Arithmetic arithmetic_of(const Request *request) {
    const bool is_fast = list_has(&request->nvcc_flags, "--use_fast_math") ||
                         list_has(&request->nvcc_flags, "-use_fast_math");
    return (Arithmetic){.fuses = nvcc_setting(request, "fmad", true) && !request->debugs_device,
                        .flushes_subnormals = nvcc_setting(request, "ftz", is_fast),
                        .divides_roughly = is_fast && !nvcc_setting(request, "prec-div", false),
                        .has_fast_functions = is_fast};
}

static bool parse_for_device(Parser *parser, Request *request) {
    const char *argument = parser->argument;
    if (takes(parser, nvcc_settings)) {
        request->shows_resources |= strstr(argument, "ptxas") && strstr(parser->value, "-v");
        LIST_ADD(&request->nvcc_flags,
                 format("%.*s=%s", (int)strcspn(argument, "="), argument, parser->value));
    } else if (takes(parser, "-default-stream --default-stream")) {
        if (!is_one_of(parser->value, "legacy null per-thread"))
            fail(EXIT_USAGE, "--default-stream: '%s' is not accepted; give legacy or per-thread",
                 parser->value);
        add_emulator_macro(request, parser->value, "per-thread",
                           "CUDA_API_PER_THREAD_DEFAULT_STREAM");
        LIST_ADD(&request->nvcc_flags, format("--default-stream=%s", parser->value));
    } else if (takes(parser, "-arch --gpu-architecture")) {
        add_architectures(request, parser->value, NULL);
    } else if (takes(parser, "-code --gpu-code")) {
        add_codes(request, parser->value);
    } else if (takes(parser, "-gencode --generate-code")) {
        const char *source = strstr(parser->value, "arch="), *code = strstr(parser->value, "code=");
        if (!code)
            fail(EXIT_USAGE, "-gencode: '%s' is not like arch=compute_80,code=sm_80",
                 parser->value);
        add_architectures(request, code + strlen("code="), source ? up_to(source + 5, ",") : NULL);
    } else if (takes(parser, "-rdc --relocatable-device-code")) {
        request->relocatable = equal(parser->value, "true");
    } else if (is_one_of(argument, "-G --device-debug")) {
        request->debug = request->debugs_device = true;
        LIST_ADD(&request->nvcc_flags, "-G");
        LIST_ADD(&request->emulator_macros, "-D__CUDACC_DEBUG__");
    } else if (equal(argument, "--share-ptx")) {
        request->shares_ptx = true;
    } else if (is_one_of(argument, "-res-usage --resource-usage")) {
        request->shows_resources = true;
    } else if (is_one_of(argument, nvcc_switches)) {
        add_emulator_macro(request, argument, "lambda", "__CUDACC_EXTENDED_LAMBDA__");
        add_emulator_macro(request, argument, "constexpr", "__CUDACC_RELAXED_CONSTEXPR__");
        LIST_ADD(&request->nvcc_flags, argument);
    } else {
        return takes(parser, idle_settings);
    }
    return true;
}

static bool parse_paths(Parser *parser, Request *request) {
    const char *argument = parser->argument;
    if (is_lookalike(argument)) return false;
    if (takes(parser, "-odir --output-directory"))
        request->output_folder = as_path(parser->value);
    else if (takes(parser, "-o --output-file"))
        request->output = as_path(parser->value);
    else if (takes(parser, "-I --include-path"))
        add_paths(&request->include_folders, "", parser);
    else if (takes(parser, "-isystem --system-include"))
        add_paths(&request->system_folders, "", parser);
    else if (takes(parser, "-include --pre-include"))
        add_paths(&request->forced_includes, "", parser);
    else if (takes(parser, "-D --define-macro"))
        add_values(&request->macros, "-D", parser);
    else if (takes(parser, "-U --undefine-macro"))
        add_values(&request->macros, "-U", parser);
    else if (takes(parser, "-l --library"))
        add_values(&request->link_flags, "-l", parser);
    else if (takes(parser, "-L --library-path"))
        add_paths(&request->link_flags, "-L", parser);
    else
        return false;
    return true;
}

// What nvcc means by `-Werror KINDS`. Returns false if they are not nvcc's, but the host's.
static bool parse_error_kinds(Request *request, const char *words) {
    const List kinds = split(words ? words : "", ",");
    if (kinds.count == 0 || !is_one_of(kinds.items[0], warning_kinds)) return false;
    FOR_EACH_STRING (kind, kinds) {
        if (!is_one_of(kind, warning_kinds))
            fail(EXIT_USAGE, "-Werror: '%s' is not accepted; give one of %s", kind, warning_kinds);
        request->strict |= equal(kind, "all-warnings");
        request->refuses_like_nvcc |= equal(kind, "cross-execution-space-call");
        LIST_ADD(is_one_of(kind, "reorder deprecated-declarations") ? &request->host_flags
                                                                    : &request->nvcc_flags,
                 format("-Werror=%s", kind));
    }
    return true;
}

static bool parse_errors(Parser *parser, Request *request) {
    const char *argument = parser->argument, *equals = strchr(argument, '=');
    if (!starts_with(argument + (argument[1] == '-'), "-Werror")) return false;
    if (equals) return parse_error_kinds(request, equals + 1);
    if (!is_one_of(argument, "-Werror --Werror")) return false;
    if (parse_error_kinds(request, *parser->rest))
        parser->rest++;
    else
        request->strict = true;
    return true;
}

// nvcc takes any level, and the host's compilers stop at 3.
static const char *optimisation_at(const char *level) {
    const long number = strtol(level, NULL, 10);
    return format("-O%ld", number < 3 ? number : 3);
}

// nvcc hands these to a shell, which takes off their quotes.
static void add_host_flags(Request *request, const char *value) {
    FOR_EACH_STRING (flag, split(value, ", ")) {
        const bool is_quoted = strchr("'\"", *flag) && flag[1] && flag[strlen(flag) - 1] == *flag;
        if (is_quoted) flag = format("%.*s", (int)strlen(flag) - 2, flag + 1);
        request->is_shared |= equal(flag, "-shared");
        if (*flag && !equal(flag, "-shared")) LIST_ADD(&request->host_flags, flag);
    }
}

static bool parse_for_host(Parser *parser, Request *request) {
    const char *argument = parser->argument;
    if (takes(parser, "-std --std"))
        request->standard =
            starts_with(parser->value, "gnu++") ? format("c%s", parser->value + 3) : parser->value;
    else if (takes(parser, "-x --x"))
        request->language = parser->value;
    else if (takes(parser, "-Xcompiler --compiler-options"))
        add_host_flags(request, parser->value);
    else if (takes(parser, "-Xlinker --linker-options"))
        LIST_ADD(&request->link_flags, format("-Wl,%s", parser->value));
    else if (equal(argument, "-O") && !(*parser->rest && is_one_of(*parser->rest, "0 1 2 3 4 5")))
        request->optimisation = "-O1";
    else if (starts_with(argument, "-O") && isdigit((unsigned char)argument[2]))
        request->optimisation = optimisation_at(argument + 2);
    else if (takes(parser, "-O --optimize"))
        request->optimisation = optimisation_at(parser->value);
    else if (is_one_of(argument, "-g --debug"))
        request->debug = true;
    else if (starts_with(argument, "-Wl,") || starts_with(argument, "-fsanitize="))
        LIST_ADD(&request->link_flags, argument);
    else if (equal(argument, "--disable-warnings"))
        LIST_ADD(&request->host_flags, "-w");
    else if (starts_with(argument, "-W") || is_one_of(argument, "-w -fopenmp -pthread -pg"))
        LIST_ADD(&request->host_flags, argument);
    else
        return false;
    return true;
}

static const char *extension_of(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot ? dot : "";
}

bool is_source_name(const char *path) {
    return is_one_of(extension_of(path), ".cu .CU .cpp .cc .cxx .c");
}

bool is_object_name(const char *path) {
    return is_one_of(extension_of(path), ".o .obj .a .cu_o");
}

static void sort_file(const char *path, Request *request) {
    if (is_object_name(path) && !starts_with(basename(path), "libcud"))
        LIST_ADD(&request->objects, as_path(path));
    else if (is_one_of(extension_of(path), ".a .so") || strstr(path, ".so."))
        LIST_ADD(&request->link_flags, as_path(path));
    else if (is_source_name(path) || request->language)
        LIST_ADD(&request->sources, path);
    else if (request->goal != GOAL_NVCCS_OWN)
        fail(EXIT_USAGE,
             "%s: a source file's name ends in .cu, .cpp, .cc, .cxx or .c. For another, add -x cu",
             path);
}

// A Makefile names these by CUDA_PATH. They are the emulator's, and would mislead the real nvcc.
static List outside_the_stand_in(const List *paths) {
    List kept = {0};
    FOR_EACH_STRING (path, *paths)
        if (!strstr(path, stand_in_folder())) LIST_ADD(&kept, path);
    return kept;
}

static void check(Request *request) {
    if (request->goal == GOAL_NVCCS_OWN || request->goal == GOAL_EDITOR) return;
    if (request->sources.count + request->objects.count == 0)
        fail(EXIT_USAGE, "no source file; try ladder-cc my.cu -o my");
    if (request->goal == GOAL_OBJECTS && request->output && request->sources.count > 1)
        fail(EXIT_USAGE, "-c with -o takes one source file");
    if (request->stands_in && is_one_of(request->standard, "c++03 c++98 c++0x"))
        request->standard = "c++11";
    if (!is_one_of(request->standard, "c++11 c++14 c++17 c++20"))
        fail(EXIT_USAGE, "-std: '%s' is not accepted; give c++11, c++14, c++17 or c++20",
             request->standard);
    if (request->language && !is_one_of(request->language, "cu c++ c"))
        fail(EXIT_USAGE, "-x: '%s' is not accepted; give cu, c++ or c", request->language);
    FOR_EACH_STRING (build, request->builds)
        if (!is_one_of(build, "gpu cpu sanitize"))
            fail(EXIT_USAGE, "--builds: '%s' is not accepted; give gpu, cpu or sanitize", build);
    if (request->keep && access(request->keep, W_OK) != 0)
        fail(EXIT_USAGE, "--keep: %s is not a folder that can be written", request->keep);
    if (request->relocatable) LIST_ADD(&request->emulator_macros, "-D__CUDACC_RDC__");
    if (request->is_shared) LIST_ADD(&request->host_flags, "-fPIC");
}

Request request_parse(char **arguments, Role role) {
    Request request = {.optimisation = "-O2",
                       .standard = "c++17",
                       .stands_in = role != AS_ITSELF,
                       .is_toolkits = role == AS_TOOLKITS_NVCC};
    if (request.is_toolkits) request.nvcc = "none";
    Parser parser = {.rest = with_options_files_read(arguments),
                     .splits_commas = role != AS_HOST_COMPILER,
                     .passes_unknown = role == AS_HOST_COMPILER};
    List files = {0};
    const char *unknown = NULL;
    for (char **first = parser.rest; (parser.argument = *parser.rest++); first = parser.rest) {
        if (*parser.argument == '-' && parse_own(&parser, &request)) continue;
        const bool is_for_c = role == AS_HOST_COMPILER && starts_with(parser.argument, "-std=") &&
                              !strchr(parser.argument, '+');
        if (*parser.argument != '-')
            LIST_ADD(&files, parser.argument);
        else if (!is_for_c && !parse_goal(&parser, &request) &&
                 !parse_for_device(&parser, &request) && !parse_paths(&parser, &request) &&
                 !parse_errors(&parser, &request) && !parse_for_host(&parser, &request)) {
            if (parser.passes_unknown) LIST_ADD(&request.host_flags, parser.argument);
            if (!parser.passes_unknown && !unknown) unknown = parser.argument;
        }
        while (first < parser.rest)
            LIST_ADD(&request.for_nvcc, *first++);
    }
    if (unknown && request.goal != GOAL_NVCCS_OWN)
        fail(EXIT_USAGE, "unknown option %s; ladder-cc --help lists the options", unknown);
    FOR_EACH_STRING (file, files)
        sort_file(file, &request);
    check(&request);
    if (request.stands_in && !request.is_toolkits) {
        request.include_folders = outside_the_stand_in(&request.include_folders);
        request.system_folders = outside_the_stand_in(&request.system_folders);
        request.link_flags = outside_the_stand_in(&request.link_flags);
        FOR_EACH (word, request.for_nvcc)
            if (strstr(*word, format("%s/include", stand_in_folder())))
                *word = starts_with(*word, "-I") ? "-I." : ".";
    }
    request.arithmetic = arithmetic_of(&request);
    if (request.arithmetic.flushes_subnormals)
        LIST_ADD(&request.emulator_macros, "-DEMU_FLUSHES_SUBNORMALS=1");
    return request;
}
