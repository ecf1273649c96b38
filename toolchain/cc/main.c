// ladder-cc: builds a CUDA program for the GPU, the emulator and the sanitizer at once.
// This is the project's one build recipe: ./run and ladder_add_executable both call it.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "freshness.h"
#include "link.h"
#include "missing.h"
#include "process.h"

typedef struct Outcome {
    bool tried[BUILD_KINDS], built[BUILD_KINDS];
} Outcome;

static const char *contents_of(const char *path) {
    Text text = {0};
    text_read(&text, path, SIZE_MAX);
    return text.bytes;
}

static const char *log_path(BuildKind kind) {
    return workspace_file(format("%s.log", build_names[kind]));
}

// nvcc says everything again for each architecture, so its log is cut where it starts over.
static const char *messages_of(BuildKind kind) {
    const char *log = contents_of(log_path(kind));
    const char *again = strstr(log, format("\n%.*s\n", (int)strcspn(log, "\n"), log));
    return kind == BUILD_GPU && again && !process_verbose
               ? format("%.*s\n", (int)(again - log), log)
               : log;
}

static void protect_sources(const Program *program) {
    const char *path = program->request.output;
    struct stat output, source;
    if (stat(path, &output) != 0) return;
    bool is_source = ends_with(path, ".cu") || ends_with(path, ".cpp") || ends_with(path, ".c");
    for (size_t i = 0; i < program->stage.originals.count; i++)
        is_source |= stat(program->stage.originals.items[i], &source) == 0 &&
                     source.st_dev == output.st_dev && source.st_ino == output.st_ino;
    if (is_source) fail(EXIT_USAGE, "-o %s would overwrite a source file", path);
}

static Outcome compile_side_by_side(const Program *program) {
    const List *wanted = &program->request.builds;
    Outcome outcome = {0};
    pid_t children[BUILD_KINDS] = {0};
    for (BuildKind kind = 0; kind < BUILD_KINDS; kind++) {
        outcome.tried[kind] = wanted->count ? list_has(wanted, build_names[kind])
                                            : kind != BUILD_GPU || program->toolkit.nvcc;
        if (outcome.tried[kind] && (children[kind] = process_fork(log_path(kind))) == 0)
            _exit(compile_build(program, kind) ? EXIT_SUCCESS : EXIT_NOT_BUILT);
    }
    for (BuildKind kind = 0; kind < BUILD_KINDS; kind++)
        outcome.built[kind] = outcome.tried[kind] && process_succeeded(children[kind]);
    return outcome;
}

static BuildKind first_failure(const Outcome *outcome) {
    BuildKind kind = 0;
    while (kind < BUILD_KINDS && outcome->built[kind] == outcome->tried[kind])
        kind++;
    return kind;
}

static const char *first_error_in(const char *log) {
    const char *start = strstr(log, "error");
    if (!start) start = log;
    while (start > log && start[-1] != '\n')
        start--;
    return format("%.*s", (int)strcspn(start, "\n"), start);
}

// Exits unless the failure is the emulator's alone, and the GPU's build may stand by itself.
static void explain_failure(const Program *program, const Outcome *outcome, BuildKind failed) {
    const char *log = messages_of(failed);
    const char *feature = missing_feature_in_source(program->stage.all_text.bytes);
    if (outcome->built[BUILD_GPU] && !program->request.strict && !program->request.builds.count) {
        fprintf(stderr, "ladder-cc: building for the GPU alone, because the emulator %s.\n",
                feature ? format("lacks %s", feature)
                        : format("cannot compile this:\n  %s", first_error_in(log)));
        return;
    }
    fputs(log, stderr);
    if (program->stage.suspects.length) fputs(program->stage.suspects.bytes, stderr);
    if (feature && !(failed == BUILD_GPU && outcome->built[BUILD_CPU]))
        fprintf(stderr, "ladder-cc: this program uses %s, which the emulator lacks.%s\n", feature,
                equal(feature, "textures") ? " CUDA 12 dropped texture references too: use a plain "
                                             "pointer, or a texture object on a GPU."
                : program->toolkit.nvcc    ? ""
                                           : " It needs nvcc and a GPU.");
    exit(EXIT_NOT_BUILT);
}

// The compilers mostly warn of the same things, so one of them speaks for all.
static void show_warnings(const Outcome *outcome) {
    bool shown = false;
    for (BuildKind kind = 0; kind < BUILD_KINDS; kind++) {
        if (!outcome->built[kind] || (shown && !process_verbose)) continue;
        const char *messages = messages_of(kind);
        fputs(messages, stderr);
        shown = *messages != '\0';
    }
    if (outcome->built[BUILD_CPU]) fputs(contents_of(workspace_file("cpu.note")), stderr);
}

int main(int argc, char **argv) {
    Program program = {.request = request_parse(argv + (argc > 0))};
    workspace_open();
    program.toolkit = toolkit_find(&program.request);
    program.stage = stage_program(&program.request, program.toolkit.headers);
    protect_sources(&program);

    const char *stamp = freshness_stamp(&program, argv);
    const char *stamp_path = format("%s.stamp", program.request.output);
    if (program.request.if_changed) {
        if (access(program.request.output, X_OK) == 0 && equal(contents_of(stamp_path), stamp))
            return EXIT_SUCCESS;
        remove(stamp_path);
    }

    if (program.stage.notes.length) fputs(program.stage.notes.bytes, stderr);
    const Outcome outcome = compile_side_by_side(&program);
    const BuildKind failed = first_failure(&outcome);
    if (failed < BUILD_KINDS) explain_failure(&program, &outcome, failed);
    show_warnings(&outcome);
    if (!link_program(&program, outcome.built))
        fail(EXIT_NOT_BUILT, "the link failed: %s",
             strstr(program.stage.all_text.bytes, "main")
                 ? "is a source file or a library missing from the command?"
                 : "none of these sources has a main function");

    if (program.request.depfile) freshness_write_depfile(&program);
    if (program.request.if_changed) write_file(stamp_path, stamp);
    return EXIT_SUCCESS;
}
