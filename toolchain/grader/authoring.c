#include "authoring.h"

#include <stdlib.h>

#include "common/base/escape.h"
#include "marking/confine.h"
#include "marking/options.h"
#include "reports/reports.h"
#include "toolchain/support/files.h"

static const char *fault_of_starter(const Task *task, const Mark *mark) {
    if (mark->outcome == PASSED) return "starter.cu passes as it is";
    if (mark_points(task, mark) > 0) return "starter.cu earns points as it is";
    return mark->outcome == FAILED && !*mark->trial_text
               ? format("starter.cu cannot be run: %s", mark->reason)
               : NULL;
}

int authoring_check(Task *task) {
    FOR_EACH_STRING (name, LIST("task.md", "model.cu", "starter.cu"))
        require_readable(task_file(task, name));
    Submission model = submission_from(task, task_file(task, "model.cu"), false),
               starter = submission_from(task, task_file(task, "starter.cu"), true);
    if (!starter.sources.count) fail(EXIT_USAGE, "%s is no source file", starter.path);
    Student both[] = {{.name = "model", .place = model.path, .submissions = &model},
                      {.name = "starter", .place = starter.path, .submissions = &starter}};
    Marking marking = {.tasks = &task, .task_count = 1, .students = {both, COUNT_OF(both), 0}};
    marking_run(&marking);
    if (marking_count(&marking, UNMARKED))
        return stop_is_asked() ? 128 + stop_is_asked() : EXIT_USAGE;

    marking.students.count = 1;
    report_text(stdout, &marking);
    const char *fault = model.mark.outcome != PASSED ? "model.cu does not pass"
                        : mark_points(task, &model.mark) < task_points(task)
                            ? "model.cu misses a goal, or has a finding that costs points"
                            : fault_of_starter(task, &starter.mark);
    escape_write(stdout, AS_LINE,
                 fault ? format("The assignment is not ready: %s.", fault)
                       : "The assignment is ready: the model earns every point, and the starter "
                         "compiles and earns none.");
    putchar('\n');
    return fault ? EXIT_FAILURE : EXIT_SUCCESS;
}

// It copies only what it lists, so that nothing else in the folder can leak.
int authoring_handout(const Task *task, const char *folder) {
    List given = LIST("task.md", "assignment.ini", "trial.cu", "reference.cu");
    list_add_list(&given, &task->files);
    require_readable(task_file(task, "task.md"));
    require_readable(task_file(task, "starter.cu"));
    if (files_in(folder).count)
        fail(EXIT_USAGE, "%s is not empty; give a new folder for the handout", folder);
    make_folder(folder);
    FOR_EACH_STRING (name, given)
        copy_file(task_file(task, name), format("%s/%s", folder, name));
    copy_file(task_file(task, "starter.cu"), format("%s/%s", folder, task->answer));
    escape_write(stdout, AS_LINES,
                 format("The handout is in %s. Students edit %s, and mark it with: %s grade "
                        "--assignment %s\n",
                        folder, task->answer, typed_command(), folder));
    return EXIT_SUCCESS;
}
