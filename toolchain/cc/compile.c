#include "compile.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "for_emulator.h"
#include "for_gpu.h"
#include "freshness.h"
#include "missing.h"
#include "toolchain/support/process.h"

typedef struct Outcome {
    bool tried[PARTS], built[PARTS];
} Outcome;

static const char *log_path(Part part) {
    return workspace_file(format("%s.log", part_names[part]));
}

static const char *messages_of(const Program *program, Part part) {
    const char *log = contents_of(log_path(part));
    return part == GPU_PART ? gpu_messages(&program->request, log) : log;
}

static const char *object_of(const char *source, Part part) {
    return part <= HOST_PART || ends_with(source, ".cu")
               ? format("%s.%s.o", source, part_names[part])
               : NULL;
}

static bool compile_part(const Program *program, Part part) {
    for (size_t i = 0; i < program->stage.sources.count; i++) {
        const char *source = program->stage.sources.items[i], *object = object_of(source, part);
        if (object && !(part == GPU_PART ? compile_for_gpu(program, source, object)
                                         : compile_for_emulator(program, part, source, object)))
            return false;
    }
    return true;
}

static Outcome compile_side_by_side(const Program *program) {
    Outcome outcome = {0};
    pid_t children[PARTS] = {0};
    for (Part part = 0; part < PARTS; part++) {
        outcome.tried[part] =
            program->has[part] &&
            (part != FAST_PART || strstr(program->stage.all_text.bytes, "__CUDA_ARCH__"));
        if (outcome.tried[part] && (children[part] = process_fork(log_path(part))) == 0)
            _exit(compile_part(program, part) ? EXIT_SUCCESS : EXIT_NOT_BUILT);
    }
    for (Part part = 0; part < PARTS; part++)
        outcome.built[part] = outcome.tried[part] && process_succeeded(children[part]);
    return outcome;
}

// Exits unless the failure is the emulator's alone, and the GPU's build may stand by itself.
static void explain_failure(const Program *program, const Outcome *outcome, Part failed) {
    const char *log = messages_of(program, failed), *lack = missing_explain(log);
    if (outcome->built[GPU_PART] && !program->request.strict && !program->request.builds.count) {
        fprintf(stderr, "ladder-cc: building for the GPU alone, because %s\n",
                lack ? lack
                     : format("the emulator cannot compile this:\n  %s", first_error_in(log)));
        return;
    }
    workspace_check_room();
    fputs(log, stderr);
    if (program->stage.suspects.length) fputs(program->stage.suspects.bytes, stderr);
    if (lack && (failed != GPU_PART || !outcome->built[HOST_PART]))
        fprintf(stderr, "ladder-cc: %s\n", lack);
    exit(EXIT_NOT_BUILT);
}

// The compilers mostly warn of the same things, so one of them speaks for all.
static void show_warnings(const Program *program, const Outcome *outcome) {
    bool shown = false;
    for (Part part = 0; part < PARTS; part++) {
        if (!outcome->built[part] || (shown && !process_verbose)) continue;
        const char *messages = messages_of(program, part);
        fputs(messages, stderr);
        shown = *messages != '\0';
    }
}

void compile_sources(Program *program) {
    if (program->stage.sources.count == 0) return;
    if (program->stage.notes.length) fputs(program->stage.notes.bytes, stderr);
    Outcome outcome = compile_side_by_side(program);
    Part failed = 0;
    while (failed < PARTS && outcome.built[failed] == outcome.tried[failed])
        failed++;
    if (failed < PARTS) {
        explain_failure(program, &outcome, failed);
        for (Part part = HOST_PART; part < PARTS; part++)
            outcome.built[part] = program->has[part] = false;
    }
    show_warnings(program, &outcome);
    for (size_t i = 0; i < program->stage.sources.count; i++) {
        const char *source = program->stage.sources.items[i];
        Unit *unit = program_add_unit(program);
        *unit = (Unit){.identity = freshness_identity(program, source),
                       .is_relocatable = program->request.relocatable,
                       .uses_openmp = list_has(&program->request.host_flags, "-fopenmp")};
        for (Part part = 0; part < PARTS; part++)
            unit->objects[part] = outcome.built[part] ? object_of(source, part) : NULL;
        if (!outcome.built[GPU_PART]) continue;
        unit->gpu_code = program->toolkit.gpu_code.bytes;
        if (i == 0) unit->registers = gpu_registers(contents_of(log_path(GPU_PART)));
    }
}
