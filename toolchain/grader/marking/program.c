#include "program.h"

#include <stdlib.h>
#include <string.h>

#include "assignment.h"
#include "files.h"
#include "options.h"
#include "toolchain/support/process.h"
#include "usage.h"

enum { USUAL_SECONDS = 20, USUAL_MEMORY_MB = 2048, RUN_FILES_MB = 16, REFERENCE_SECONDS = 300 };

// The emulator reports this architecture, and every CUDA from 12.0 on builds for it.
static const char *const for_nvcc[] = {"--builds", "gpu", "-arch=80-real", "-c", "-o",
                                       "nvcc.o",   NULL};

const char *nvcc_lack;

static Rejection compile(const char *folder, const char *readable, const char *summary,
                         const List *arguments) {
    Confinement compiler = {.folder = folder, .readable = readable, .caps = caps_for_compiling()};
    LIST_ADD(&compiler.command, format("%s/bin/ladder-cc", own_prefix()));
    list_add_list(&compiler.command, arguments);
    const Ending ending = confine_run(compiler);
    if (ending.status == 0 && !ending.breach) return (Rejection){0};
    workspace_check_room(); // a full disk is no fault of the answer's
    return (Rejection){
        format("%s: %s", summary, ending.breach ? ending.breach : first_error_in(ending.messages)),
        ending.messages};
}

void program_find_nvcc(void) {
    const char *nvcc = getenv("CUDACXX"), *folder = make_folder(workspace_file("nvcc"));
    if (!nvcc || !find_program(nvcc)) {
        nvcc_lack = "it is not installed";
        return;
    }
    List arguments = {0};
    write_file(format("%s/probe.cu", folder), "__global__ void probe() {}\n");
    LIST_ADD(&arguments, "probe.cu");
    list_add_each(&arguments, for_nvcc);
    nvcc_lack = compile(folder, NULL, "it does not work", &arguments).reason;
}

// Lays out a lesson with this as its exercise, and returns what the compiler needs to be told.
static List lay_out_lesson(const Task *task, const char *folder, const char *exercise) {
    const char *copy = format("%s/%s", folder, directory_of(task->ladder));
    make_folder(copy);
    const List sources = files_in(task->folder);
    for (size_t i = 0; i < sources.count; i++)
        if (ends_with(sources.items[i], ".cu") || ends_with(sources.items[i], ".cuh"))
            copy_file(format("%s/%s", task->folder, sources.items[i]),
                      format("%s/%s", copy, sources.items[i]));
    write_file(format("%s/%s", folder, task->answer), exercise);
    List arguments = {0};
    LIST_ADD(&arguments, "-I", task->folder, task->ladder);
    return arguments;
}

static List lay_out_assignment(const Task *task, const char *folder, const char *name,
                               const char *source) {
    for (size_t i = 0; i < task->files.count; i++)
        copy_file(assignment_file(task, task->files.items[i]),
                  format("%s/%s", folder, task->files.items[i]));
    write_file(format("%s/%s", folder, name), source);
    List arguments = {0};
    LIST_ADD(&arguments, name);
    return arguments;
}

// An answer or a reference may have a main of its own, for trying it out.
static List lay_out_solution(const Task *task, const char *folder, const char *name,
                             const char *source) {
    List arguments = lay_out_assignment(task, folder, name, source);
    LIST_ADD(&arguments, "-Dmain=main_that_is_not_run");
    return arguments;
}

static Rejection link_program(const Task *task, const char *folder, const char *builds,
                              const List *sources) {
    List arguments = {0};
    list_add_list(&arguments, sources);
    if (!task->ladder) LIST_ADD(&arguments, format("%s/trial.o", task->built));
    LIST_ADD(&arguments, "--builds", builds, "-o", "program");
    if (equal(builds, "sanitize")) LIST_ADD(&arguments, "--refuse-like-nvcc");
    return compile(folder, task->built, "it does not compile", &arguments);
}

Rejection program_build_reference(const Task *task, const char *folder) {
    if (task->ladder) {
        List sources = lay_out_lesson(
            task, folder, "__global__ void mine() {}\nstatic void launch_mine(Job *) {}\n");
        LIST_ADD(&sources, "-O0");
        return link_program(task, folder, "cpu", &sources);
    }
    List trial = lay_out_assignment(task, task->built, "trial.cu",
                                    contents_of(assignment_file(task, "trial.cu")));
    LIST_ADD(&trial, "--builds", "cpu,sanitize", "-c", "-o", "trial.o");
    const Rejection rejection = compile(task->built, NULL, "it does not compile", &trial);
    if (rejection.reason) return rejection;
    const List sources = lay_out_solution(task, folder, "reference.cu",
                                          contents_of(assignment_file(task, "reference.cu")));
    return link_program(task, folder, "cpu", &sources);
}

Rejection program_build_answer(const Task *task, const char *folder, const char *source) {
    List sources = task->ladder ? lay_out_lesson(task, folder, source)
                                : lay_out_solution(task, folder, task->answer, source);
    const Rejection rejection = link_program(task, folder, "sanitize", &sources);
    if (rejection.reason || nvcc_lack) return rejection;
    list_add_each(&sources, for_nvcc);
    return compile(folder, NULL, "nvcc rejects it", &sources);
}

static long first_given(long option, long setting, long usual) {
    return option ? option : setting ? setting : usual;
}

// Each run starts in a fresh folder, so that one trial can leave nothing for the next.
Ending program_run(const Task *task, const char *folder, const List *arguments, Purpose purpose) {
    Confinement run = {
        .folder = make_folder(format("%s/run", folder)),
        .readable = folder,
        .caps = {first_given(options.seconds, task->limits.seconds, USUAL_SECONDS),
                 first_given(options.memory_mb, task->limits.memory_mb, USUAL_MEMORY_MB),
                 RUN_FILES_MB},
        .is_traced = true};
    if (purpose == FOR_REFERENCE)
        run.caps = (Caps){REFERENCE_SECONDS, run.caps.memory_mb + USUAL_MEMORY_MB, RUN_FILES_MB};
    for (size_t i = 0; i < task->files.count; i++)
        link_file(format("%s/%s", folder, task->files.items[i]),
                  format("%s/%s", run.folder, task->files.items[i]));
    LIST_ADD(&run.command, format("%s/program", folder));
    list_add_list(&run.command, arguments);
    if (!task->ladder)
        LIST_ADD(&run.command, purpose == FOR_REFERENCE ? "--role=reference" : "--role=answer");
    LIST_ADD(&run.settings, purpose == FOR_REFERENCE ? "LADDER_DEVICE=cpu" : "LADDER_SANITIZE=1");
    if (purpose == FOR_GOAL) LIST_ADD(&run.settings, "LADDER_PROFILE=1");
    const Ending ending = confine_run(run);
    remove_folder(run.folder);
    return ending;
}
