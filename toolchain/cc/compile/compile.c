#include "compile.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "for_emulator.h"
#include "for_gpu.h"
#include "missing.h"
#include "toolchain/cc/source/freshness.h"
#include "toolchain/cc/source/preprocess.h"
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
    FOR_EACH_STRING (source, program->stage.sources) {
        const char *object = object_of(source, part);
        if (object && !(part == GPU_PART ? compile_for_gpu(program, source, object)
                                         : compile_for_emulator(program, part, source, object)))
            return false;
    }
    return true;
}

static pid_t start_part(const Program *program, Part part) {
    const pid_t child = process_fork(log_path(part));
    if (child == 0) _exit(compile_part(program, part) ? EXIT_SUCCESS : EXIT_NOT_BUILT);
    return child;
}

static Outcome compile_side_by_side(const Program *program) {
    Outcome outcome = {0};
    pid_t children[PARTS] = {0};
    for (Part part = 0; part < PARTS; part++) {
        outcome.tried[part] = program->has[part] && (part != FAST_PART || program->needs.fast_pass);
        if (outcome.tried[part]) children[part] = start_part(program, part);
    }
    for (Part part = 0; part < PARTS; part++)
        outcome.built[part] = outcome.tried[part] && process_succeeded(children[part]);
    return outcome;
}

// The source may be right though nvcc has failed: nvcc may not work here at all, or the source may
// need newer GPUs than the oldest that were guessed.
static void recover_gpu_part(Program *program, Outcome *outcome) {
    static const int generations[] = {75, 80};
    const char *complaint = program->request.builds.count ? NULL : gpu_compiler_complaint(program);
    if (complaint) {
        workspace_check_room();
        fprintf(stderr,
                "ladder-cc: %s does not work here, so this builds for the emulator alone. It "
                "says:\n  %s\n",
                program->toolkit.nvcc, complaint);
        outcome->tried[GPU_PART] = program->has[GPU_PART] = false;
        return;
    }
    for (size_t i = 0; i < COUNT_OF(generations); i++) {
        if (!toolkit_drop_guesses_below(&program->toolkit, generations[i]) ||
            !process_succeeded(start_part(program, GPU_PART)))
            continue;
        say("note: this source needs sm_%d or later, so it is not built for older GPUs.",
            generations[i]);
        outcome->built[GPU_PART] = true;
        return;
    }
}

// A compiler removes what it has half written, so the disk may have room again by now.
static void check_for_full_disk(void) {
    workspace_check_room();
    for (Part part = 0; part < PARTS; part++)
        if (strstr(contents_of(log_path(part)), strerror(ENOSPC)))
            fail_for_room(workspace_file(""));
}

static bool turns_off_half_operators(const Request *request) {
    FOR_EACH_STRING (macro, request->macros)
        if (starts_with(macro, "-D__CUDA_NO_")) return true;
    return false;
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
    fputs(log, stderr);
    const char *misplaced_launch = strstr(contents_of(log_path(HOST_PART)), "a launch needs");
    if (misplaced_launch && failed == GPU_PART) fputs(contents_of(log_path(HOST_PART)), stderr);
    if (program->stage.suspects.length) fputs(program->stage.suspects.bytes, stderr);
    if ((strstr(log, "__half") || strstr(log, "__nv_bfloat16")) &&
        turns_off_half_operators(&program->request))
        fputs("ladder-cc: __CUDA_NO_HALF_OPERATORS__ and macros like it, which PyTorch sets, take "
              "away "
              "the operators and casts of half and bfloat16. Call __hadd, __half2float, "
              "__float2half and their like, or build with -U and the macro's name.\n",
              stderr);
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

// If nvcc has accepted the source, only the names that we lent it are still worth a warning.
static void show_refusals(Program *program, const Outcome *outcome) {
    const Request *request = &program->request;
    Text all = {0};
    FOR_EACH_STRING (source, program->stage.sources)
        for (Part part = HOST_PART; part < PARTS; part++)
            if (outcome->built[part] && (part == HOST_PART || !outcome->built[GPU_PART]))
                text_add_string(&all, contents_of(refusals_path(source, part)));
    const bool are_errors = request->strict || request->refuses_like_nvcc;
    if (all.length == 0 || (!are_errors && list_has(&request->host_flags, "-w"))) return;
    fputs(program->refusals = all.bytes, stderr);
    if (are_errors) exit(EXIT_NOT_BUILT);
}

// A library of templates, such as CuTe, makes a short source long.
static void say_if_long(const Program *program) {
    enum { LONG_BYTES = 4 << 20 };
    const size_t bytes = preprocessed_bytes(program->stage.sources.items[0], HOST_SIDE);
    if (bytes > LONG_BYTES && isatty(STDERR_FILENO))
        say("with its headers, %s is %zu MB long. Building it may take a minute.",
            program->stage.names.items[0], bytes >> 20);
}

void compile_sources(Program *program) {
    if (program->stage.sources.count == 0) return;
    if (program->stage.notes.length) fputs(program->stage.notes.bytes, stderr);
    say_if_long(program);
    Outcome outcome = compile_side_by_side(program);
    if (memcmp(outcome.built, outcome.tried, sizeof outcome.built) != 0) check_for_full_disk();
    if (outcome.built[GPU_PART] != outcome.tried[GPU_PART] &&
        outcome.built[HOST_PART] == outcome.tried[HOST_PART])
        recover_gpu_part(program, &outcome);
    Part failed = 0;
    while (failed < PARTS && outcome.built[failed] == outcome.tried[failed])
        failed++;
    if (failed < PARTS) {
        explain_failure(program, &outcome, failed);
        for (Part part = HOST_PART; part < PARTS; part++)
            outcome.built[part] = program->has[part] = false;
    }
    show_warnings(program, &outcome);
    show_refusals(program, &outcome);
    for (size_t i = 0; i < program->stage.sources.count; i++) {
        const char *source = program->stage.sources.items[i];
        Unit *unit = APPEND(program->units);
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
