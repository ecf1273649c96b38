// ladder-cc: builds a CUDA program for the GPU and for the emulator at once, and stands in for
// nvcc. This is the project's one build recipe: `ladder` and ladder_add_executable both call it.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command/editor.h"
#include "compile/compile.h"
#include "link/bundle.h"
#include "link/link.h"
#include "link/localise.h"
#include "source/freshness.h"
#include "source/survey.h"
#include "toolchain/support/installation.h"
#include "toolchain/support/process.h"

static bool includes_cuda(const char *compiler, const List *arguments, const char *source) {
    List command = LIST(compiler, "-M", "-MG", "-w", source);
    for (const char **word = arguments->items; *word; word++) {
        if (is_one_of(*word, "-I -D -U -include -isystem -iquote") && word[1])
            LIST_ADD(&command, word[0], word[1]);
        else if (is_one_of(format("%.2s", *word), "-I -D -U") || starts_with(*word, "-std="))
            LIST_ADD(&command, *word);
    }
    const char *rule = workspace_file("headers.d");
    LIST_ADD(&command, "-MF", rule);
    process_output(&command, STDERR_FILENO);
    FOR_EACH_STRING (header, split(contents_of(rule), " \n"))
        if (is_one_of(basename(header), "cuda.h cuda_runtime.h cuda_runtime_api.h "
                                        "cuda_fp16.h cuda_bf16.h helper_cuda.h"))
            return true;
    return false;
}

// Under `ladder make`, gcc and g++ come here. They are left to do anything that has no CUDA in it.
static void hand_over_unless_cuda(const char *compiler, char **arguments) {
    const List all = list_of((const char *const *)arguments);
    bool has_cuda = false, is_ours = true;
    for (; *arguments; arguments++) {
        const char *word = *arguments;
        has_cuda = has_cuda || starts_with(word, "-lcudart") ||
                   (is_object_name(word) && bundle_is_in(word)) ||
                   (is_source_name(word) && includes_cuda(compiler, &all, word));
        is_ours &= !is_one_of(word, "-E -S --version -v");
    }
    if (!has_cuda || !is_ours) process_become(compiler, &all);
}

static void protect_sources(const Program *program, const char *path) {
    struct stat output, source;
    if (stat(path, &output) != 0) return;
    bool is_source = is_source_name(path) || ends_with(path, ".cuh") || ends_with(path, ".h") ||
                     ends_with(path, ".hpp");
    FOR_EACH_STRING (original, program->stage.originals)
        is_source |= stat(original, &source) == 0 && source.st_dev == output.st_dev &&
                     source.st_ino == output.st_ino;
    if (is_source) fail(EXIT_USAGE, "-o %s would overwrite a source file", path);
}

static const char *with_extension(const char *path, const char *extension) {
    const char *name = basename(path), *dot = strrchr(name, '.');
    return format("%.*s%s", (int)(dot ? (size_t)(dot - path) : strlen(path)), path, extension);
}

static Program prepare(Request request, Toolkit toolkit) {
    const List *builds = &request.builds;
    Program program = {
        .request = request, .toolkit = toolkit, .stage = stage_program(&request, toolkit.headers)};
    program.has[GPU_PART] = builds->count ? list_has(builds, "gpu") : toolkit.nvcc != NULL;
    if (request.is_shared && request.goal == GOAL_PROGRAM && program.has[GPU_PART]) return program;
    program.has[INSTRUMENTED_PART] = !builds->count || list_has(builds, "sanitize");
    program.has[HOST_PART] = program.has[FAST_PART] =
        program.has[INSTRUMENTED_PART] || list_has(builds, "cpu");
    return program;
}

// With -c each source stands alone, so that its object and its rule are its own.
static const char *make_object(Request request, Toolkit toolkit, const char *source,
                               const char *output) {
    const char *object = with_extension(basename(source), ".o");
    if (request.output_folder) object = format("%s/%s", request.output_folder, object);
    request.sources = LIST(source);
    Program program = prepare(request, toolkit);
    survey_program(&program);
    if (request.goal == GOAL_DEPENDENCIES) {
        const char *rule = freshness_rule(
            &program, request.dependency_target ? request.dependency_target : object);
        const char *path = request.depfile ? request.depfile : request.output;
        if (path) protect_sources(&program, path);
        if (path) write_file(path, rule);
        if (!path) fputs(rule, stdout);
        return NULL;
    }
    if (output) object = output;
    protect_sources(&program, object);
    compile_sources(&program);
    bundle_write(program.units.items,
                 program.has[HOST_PART] ? localise_for_any_linker(&program)
                                        : program.units.items->objects[GPU_PART],
                 object);
    if (request.depfile || request.writes_dependencies)
        write_file(request.depfile ? request.depfile : with_extension(object, ".d"),
                   freshness_rule(&program,
                                  request.dependency_target ? request.dependency_target : object));
    return object;
}

static void make_archive(Request request, Toolkit toolkit) {
    List command = LIST("ar", "qcs", request.output ? request.output : "a.a");
    protect_sources(&(Program){0}, command.items[2]);
    list_add_list(&command, &request.objects);
    for (size_t i = 0; i < request.sources.count; i++)
        LIST_ADD(&command, make_object(request, toolkit, request.sources.items[i],
                                       workspace_file(format("member%zu.o", i))));
    remove(command.items[2]);
    if (!process_run(&command)) exit(EXIT_NOT_BUILT);
}

// Only other linkers need this object. Our own link joins the device code by itself.
static void link_device_code(Request request, Toolkit toolkit) {
    const char *output = request.output ? request.output : "a_dlink.o";
    bundle_find_libraries(&request);
    Program program = {.request = request, .toolkit = toolkit};
    protect_sources(&program, output);
    FOR_EACH_STRING (object, request.objects)
        bundle_read(&program, object);
    bundle_write(&(Unit){0}, localise_device_link(&program), output);
}

// The program is made beside its place and then moved there, so that one that is running is not
// disturbed.
static void make_program(Request request, Toolkit toolkit, char **arguments) {
    const char *output = request.output = request.output ? request.output : "a.out";
    bundle_find_libraries(&request);
    Program program = prepare(request, toolkit);
    protect_sources(&program, output);
    const size_t files_digested = program.stage.originals.count;
    const char *digest = freshness_digest(&program, arguments),
               *stamp_path = format("%s.stamp", output),
               *warnings = freshness_check(contents_of(stamp_path), digest);
    if (request.if_changed && warnings && access(output, X_OK) == 0) {
        fputs(warnings, stderr); // they must show at every run
        return;
    }
    if (request.if_changed) remove(stamp_path);
    survey_program(&program);
    protect_sources(&program, output);

    struct stat status;
    const bool is_device = stat(output, &status) == 0 && !S_ISREG(status.st_mode);
    const char *draft = is_device ? output : format("%s.%d.draft", output, getpid());
    if (!is_device && access(directory_of(output), W_OK) != 0)
        fail(EXIT_NOT_BUILT, "cannot write %s: %s", output, strerror(errno));
    compile_sources(&program);
    FOR_EACH_STRING (object, request.objects)
        bundle_read(&program, object);
    link_program(&program, draft);
    if (!is_device && rename(draft, output) != 0)
        fail(EXIT_NOT_BUILT, "cannot write %s: %s", output, strerror(errno));
    if (request.depfile) write_file(request.depfile, freshness_rule(&program, output));
    if (request.if_changed)
        write_file(stamp_path, freshness_stamp(&program, digest, files_digested));
}

// `ladder make` puts links to us first on PATH, and keeps the PATH that leads to the real tools.
static Role role_of(const char *name) {
    const char *real_path = getenv("LADDER_MAKE_PATH");
    if (!equal(name, "nvcc") && !is_one_of(name, HOST_COMPILERS)) return AS_ITSELF;
    if (!real_path) return AS_TOOLKITS_NVCC;
    setenv("PATH", real_path, 1);
    return equal(name, "nvcc") ? AS_MAKEFILES_NVCC : AS_HOST_COMPILER;
}

int main(int argc, char **argv) {
    if (argc == 0) return EXIT_USAGE;
    const Role role = role_of(basename(argv[0]));
    workspace_open();
    if (role == AS_HOST_COMPILER) hand_over_unless_cuda(basename(argv[0]), argv + 1);
    const Request request = request_parse(argv + 1, role);
    const Toolkit toolkit = toolkit_find(&request);
    switch (request.goal) {
    case GOAL_NVCCS_OWN:
        if (!toolkit.nvcc)
            fail(EXIT_NOT_BUILT,
                 "-ptx, -cubin, -E and the like need NVIDIA's nvcc, which is not installed");
        process_become(toolkit.nvcc, &request.for_nvcc);
    case GOAL_OBJECTS:
    case GOAL_DEPENDENCIES:
        FOR_EACH_STRING (source, request.sources)
            make_object(request, toolkit, source, request.output);
        break;
    case GOAL_ARCHIVE: make_archive(request, toolkit); break;
    case GOAL_DEVICE_LINK: link_device_code(request, toolkit); break;
    case GOAL_EDITOR: fputs(editor_config(&toolkit), stdout); break;
    case GOAL_PROGRAM:
        make_program(request, toolkit, argv);
        const char *output = request.output ? request.output : "a.out";
        if (request.runs)
            process_become(strchr(output, '/') ? output : format("./%s", output), &(List){0});
    }
    return EXIT_SUCCESS;
}
