#include "reference.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/console.h"
#include "options.h"
#include "program.h"
#include "toolchain/support/files.h"
#include "toolchain/support/hash.h"
#include "toolchain/support/process.h"
#include "trials.h"
#include "workers.h"

// A goal's counts may depend on the data, so without a range its data never changes.
enum { GOAL_SEED = 1 };

static _Noreturn void give_up(const Task *task, const char *reason, const char *messages) {
    console_progress_done();
    fputs(messages, stderr);
    fail(EXIT_USAGE, "%s: the trial or the reference is at fault: %s", task->name, reason);
}

static void build(size_t number, void *tasks) {
    const Task *task = ((Task **)tasks)[number];
    const Rejection rejection =
        program_build_reference(task, make_folder(program_reference_folder(task)));
    if (rejection.reason) give_up(task, rejection.reason, rejection.messages);
}

static Trace run(const Task *task, const List *arguments, const char *text, ArrayRole wanted) {
    const Ending ending =
        program_run(task, program_reference_folder(task), arguments, FOR_REFERENCE);
    const Trace trace = trace_read(ending.sent, ending.key);
    const Entry *fault = trace_find_array(&trace, ROLE_FAULT, 0);
    if (fault)
        give_up(task,
                format("with %s, the checker rejects the reference's own result: %s", text,
                       fault->bytes.data),
                "");
    if (!trace_find_array(&trace, wanted, 0))
        give_up(task,
                format("with %s, %s", text, ending.breach ? ending.breach : "it gave no result"),
                ending.messages);
    return trace;
}

static void read_plan(Task *task) {
    const List arguments = LIST("--list");
    const Trace trace = run(task, &arguments, "--list", ROLE_PLAN);
    FOR_EACH_STRING (line, split(trace_find_array(&trace, ROLE_PLAN, 0)->bytes.data, "\n")) {
        const char *value = strchr(line, '=') + strlen("= ");
        if (!starts_with(line, "trial"))
            list_add_words(&task->may_launch, value, " ");
        else if (task->trial_count < MAX_TRIALS)
            task->trials[task->trial_count++].line = value;
    }
}

// No answer could match a NaN, and none should have to match poison.
static void check_expected(const Task *task, const Trial *trial, const Entry *expected) {
    const ElementType type = expected->label.type;
    if (trace_array_for(&trial->reference, expected, ROLE_CHECKED)) return;
    for (size_t at = 0; at < expected->bytes.size; at += element_bytes(type)) {
        const char *element = expected->bytes.data + at;
        const bool is_unwritten = type != ELEMENT_BYTE && element_is_poison(type, element) &&
                                  !trace_array_for(&trial->reference, expected, ROLE_START);
        if (is_unwritten || element_error(type, element, element) != 0)
            give_up(task,
                    format("with %s, %s[%zu] is %s", trial->text, expected->label.name,
                           at / element_bytes(type),
                           is_unwritten ? "never written" : "not a number"),
                    "");
    }
}

static void find_expected(const Task *task, Trial *trial, uint64_t seed) {
    trial_settle(task, trial, seed);
    trial->reference = run(task, &trial->arguments, trial->text, ROLE_EXPECTED);
    const Entry *expected;
    for (size_t i = 0;
         !task->ladder && (expected = trace_find_array(&trial->reference, ROLE_EXPECTED, i)); i++)
        check_expected(task, trial, expected);
}

void references_prepare(Task **tasks, size_t count) {
    console_progress("computing the CPU's results");
    for (size_t i = 0; i < count; i++)
        tasks[i]->built = make_folder(workspace_file(format("task%zu", i)));
    if (!workers_run((Work){count, build, NULL, tasks}))
        exit(stop_is_asked() ? 128 + stop_is_asked() : EXIT_USAGE);
    for (Task **task = tasks; task < tasks + count; task++) {
        if ((*task)->ladder) read_plan(*task);
        if (options.trial > (long)(*task)->trial_count)
            fail(EXIT_USAGE, "--trial: %s has only %zu trials", (*task)->name,
                 (*task)->trial_count);
        for (size_t i = 0; i < (*task)->trial_count; i++)
            find_expected(*task, &(*task)->trials[i], options.seed + i);
        if ((*task)->required.trial_count)
            find_expected(*task, (*task)->required.trials, GOAL_SEED);
        for (Goal *goal = (*task)->goals; goal < (*task)->goals + (*task)->goal_count; goal++)
            for (Trial *trial = goal->trials; trial < goal->trials + goal->trial_count; trial++)
                find_expected(*task, trial,
                              strchr(trial->line, '{') ? hash_string(options.seed, trial->line)
                                                       : GOAL_SEED);
    }
}
