#include "program.h"

#include <stdlib.h>
#include <string.h>

#include "isolation.h"
#include "kept.h"
#include "options.h"
#include "screen.h"
#include "toolchain/support/files.h"
#include "toolchain/support/installation.h"
#include "toolchain/support/process.h"
#include "usage.h"

enum { USUAL_SECONDS = 20, USUAL_MEMORY_MB = 2048, RUN_FILES_MB = 16, REFERENCE_SECONDS = 300 };
enum { RESULTS_MB = 512 };

// The emulator reports sm_80 unless told otherwise, and every CUDA from 12.0 on builds for it.
static void add_for_nvcc(List *arguments, const char *architecture) {
    LIST_ADD(arguments, "--builds", "gpu",
             format("-arch=%s-real", architecture ? architecture + strlen("sm_") : "80"), "-c",
             "-o", "nvcc.o");
}

static const char WITHOUT_MAIN[] = "-Dmain=main_that_is_not_run";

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
    const char *probe = format("%s/probe.cu", folder);
    const Kept kept = kept_as("nvcc", hash_age(!isolation_lack, find_program(nvcc)));
    if (kept_fetch(kept, probe)) return;
    write_file(probe, "__global__ void probe() {}\n");
    List arguments = LIST("probe.cu");
    add_for_nvcc(&arguments, NULL);
    nvcc_lack = compile(folder, NULL, "it does not work", &arguments).reason;
    if (!nvcc_lack) kept_store(kept, probe);
}

// Lays out a lesson with this as its exercise, and returns what the compiler needs to be told.
static List lay_out_lesson(const Task *task, const char *folder, const char *exercise) {
    const char *copy = format("%s/%s", folder, directory_of(task->ladder));
    make_folder(copy);
    FOR_EACH_STRING (source, files_in(task->folder))
        if (ends_with(source, ".cu") || ends_with(source, ".cuh"))
            copy_file(format("%s/%s", task->folder, source), format("%s/%s", copy, source));
    const char *path = format("%s/%s", folder, task->answer);
    make_folder(directory_of(path));
    write_file(path, exercise);
    List arguments = {0};
    if (task->exercise->is_drill) {
        write_file(format("%s/exercise.cuh", copy), drill_as_exercise(task->answer));
        LIST_ADD(&arguments, "-I", directory_of(task->ladder));
    }
    // The lesson's own steps are not run, and optimising them would take longer than the trials.
    // A lesson may leave out those that are slow to compile.
    LIST_ADD(&arguments, "-O0", "-DLADDER_EXERCISE_ONLY", "-I", task->folder, task->ladder);
    return arguments;
}

static List lay_out_assignment(const Task *task, const char *folder, const char *name,
                               const char *source) {
    FOR_EACH_STRING (file, task->files)
        copy_file(task_file(task, file), format("%s/%s", folder, file));
    write_file(format("%s/%s", folder, name), source);
    return LIST(name);
}

// An answer or a reference may have a main of its own, for trying it out.
static List lay_out_solution(const Task *task, const char *folder, const char *name,
                             const char *source) {
    List arguments = lay_out_assignment(task, folder, name, source);
    LIST_ADD(&arguments, WITHOUT_MAIN);
    return arguments;
}

static Rejection link_program(const Task *task, const char *folder, const char *builds,
                              const List *sources) {
    List arguments = list_from(sources, 0);
    if (!task->ladder) LIST_ADD(&arguments, format("%s/trial.o", task->built));
    if (task->architecture) LIST_ADD(&arguments, format("-arch=%s", task->architecture));
    LIST_ADD(&arguments, "--builds", builds, "-o", "program");
    if (equal(builds, "sanitize")) LIST_ADD(&arguments, "--refuse-like-nvcc");
    return compile(folder, task->built, "it does not compile", &arguments);
}

// A lesson's reference is the same for all its exercises, and for every try at one.
static Rejection build_lessons_reference(const Task *task, const char *folder) {
    const Lesson *lesson = task->exercise->lesson;
    const char *program = format("%s/program", folder);
    const Kept kept = kept_as(lesson->name, lesson_hash(lesson));
    if (kept_fetch(kept, program)) return (Rejection){0};
    const List sources = lay_out_lesson(
        task, folder, "__global__ void mine() {}\nstatic void launch_mine(Job *) {}\n");
    const Rejection rejection = link_program(task, folder, "cpu", &sources);
    if (!rejection.reason) kept_store(kept, program);
    return rejection;
}

Rejection program_build_reference(const Task *task, const char *folder) {
    if (task->ladder) return build_lessons_reference(task, folder);
    List trial =
        lay_out_assignment(task, task->built, "trial.cu", contents_of(task_file(task, "trial.cu")));
    if (task->architecture) LIST_ADD(&trial, format("-arch=%s", task->architecture));
    LIST_ADD(&trial, "--builds", "cpu,sanitize", "-c", "-o", "trial.o");
    const Rejection rejection = compile(task->built, NULL, "it does not compile", &trial);
    if (rejection.reason) return rejection;
    const List sources = lay_out_solution(task, folder, "reference.cu",
                                          contents_of(task_file(task, "reference.cu")));
    return link_program(task, folder, "cpu", &sources);
}

// Returns what the compiler needs for the answer's own source, and adds the others that it
// compiles.
static List lay_out_answer(const Task *task, const char *folder, const Sources *sources,
                           List *others) {
    const char *answer = screen_rename(task, sources->items->text);
    const List first = task->ladder ? lay_out_lesson(task, folder, answer)
                                    : lay_out_solution(task, folder, task->answer, answer);
    for (const Source *source = sources->items + 1; source < sources->items + sources->count;
         source++) {
        write_file(format("%s/%s", folder, source->name), screen_rename(task, source->text));
        if (!source->is_included) LIST_ADD(others, source->name);
    }
    return first;
}

Rejection program_build_answer(const Task *task, const char *folder, const Sources *sources) {
    List others = {0}, all = lay_out_answer(task, folder, sources, &others);
    list_add_list(&all, &others);
    if (others.count) LIST_ADD(&all, "-rdc=true");
    return link_program(task, folder, "sanitize", &all);
}

// nvcc compiles one source at a time, since nothing of its work is linked.
Rejection program_ask_nvcc(const Task *task, const char *folder, const Sources *sources) {
    List others = {0}, arguments = lay_out_answer(task, folder, sources, &others);
    for (size_t i = 0;; i++) {
        add_for_nvcc(&arguments, task->architecture);
        if (others.count) LIST_ADD(&arguments, "-rdc=true");
        const Rejection rejection = compile(folder, NULL, "nvcc rejects it", &arguments);
        if (rejection.reason || i == others.count) return rejection;
        arguments = LIST(others.items[i], WITHOUT_MAIN);
    }
}

// `place` holds the program and the task's files. It runs in `folder`, which is then removed, so
// that one trial can leave nothing for the next.
static Ending run_in(const Task *task, const char *place, const char *folder, const List *arguments,
                     Purpose purpose, const char *setting) {
    const bool is_answer = purpose != FOR_REFERENCE && purpose != FOR_CHECKER;
    Confinement run = {
        .folder = folder,
        .readable = place,
        .caps = {options.seconds ?: task->limits.seconds ?: USUAL_SECONDS,
                 options.memory_mb ?: task->limits.memory_mb ?: USUAL_MEMORY_MB,
                 RUN_FILES_MB},
        .is_traced = true};
    if (!is_answer) run.caps.memory_mb += USUAL_MEMORY_MB;
    if (purpose == FOR_REFERENCE) run.caps.seconds = REFERENCE_SECONDS;
    if (purpose == FOR_CHECKER) run.caps.files_mb = RESULTS_MB;
    FOR_EACH_STRING (file, task->files)
        link_file(format("%s/%s", place, file), format("%s/%s", folder, file));
    LIST_ADD(&run.command, format("%s/program", place));
    list_add_list(&run.command, arguments);
    if (!task->ladder)
        LIST_ADD(&run.command, is_answer                ? "--role=answer"
                               : purpose == FOR_CHECKER ? "--role=checker"
                                                        : "--role=reference");
    LIST_ADD(&run.settings, is_answer ? "LADDER_SANITIZE=1" : "LADDER_DEVICE=cpu");
    if (purpose == FOR_GOAL) LIST_ADD(&run.settings, "LADDER_PROFILE=1");
    if (purpose == FOR_DRAWING)
        LIST_ADD(&run.settings, "LADDER_DRAW=" EMU_DRAW_FOR_GRADER, setting);
    const Ending ending = confine_run(run);
    remove_folder(folder);
    return ending;
}

Ending program_run(const Task *task, const char *folder, const List *arguments, Purpose purpose) {
    return run_in(task, folder, make_folder(format("%s/run", folder)), arguments, purpose, NULL);
}

Ending program_draw(const Task *task, const char *folder, const Trial *trial, const char *wrong) {
    return run_in(task, folder, make_folder(format("%s/run", folder)), &trial->arguments,
                  FOR_DRAWING, wrong ? format("LADDER_WRONG=%s", wrong) : NULL);
}

const char *program_reference_folder(const Task *task) {
    return format("%s-reference", task->built);
}

Ending program_check(const Task *task, const char *folder, const Trial *trial, const Trace *trace) {
    const char *run = make_folder(format("%s/run", folder));
    const Entry *result;
    for (int i = 0; (result = trace_find_array(trace, ROLE_RESULT, (size_t)i)); i++)
        write_bytes(format("%s/" RESULT_FILE, run, i), result->bytes.data, result->bytes.size);
    return run_in(task, program_reference_folder(task), run, &trial->arguments, FOR_CHECKER, NULL);
}
