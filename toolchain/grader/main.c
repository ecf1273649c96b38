// ladder-grade: marks answers to the lessons' exercises and to instructors' assignments.
// `ladder grade` and `ladder assignment` start it.
#include <stdlib.h>
#include <string.h>

#include "authoring.h"
#include "class/export.h"
#include "class/matching.h"
#include "marking/assignment.h"
#include "marking/confine.h"
#include "marking/exercise.h"
#include "marking/options.h"
#include "marking/store.h"
#include "reports/reports.h"
#include "toolchain/support/files.h"
#include "toolchain/support/process.h"

static void list_tasks(Marking *marking) {
    marking->task_count = options.assignment ? 1 : options.chosen.count;
    marking->tasks = scratch(marking->task_count * sizeof(Task *));
    for (size_t i = 0; i < marking->task_count; i++)
        marking->tasks[i] = options.assignment
                                ? assignment_read(options.assignment)
                                : exercise_task(exercise_named(options.chosen.items[i]));
}

static void choose_student(Marking *marking) {
    for (size_t i = 0; i < marking->students.count; i++) {
        if (!equal(marking->students.items[i].label, options.student) &&
            !equal(marking->students.items[i].id, options.student))
            continue;
        *marking = marking_of_one(marking, i);
        return;
    }
    fail(EXIT_USAGE, "--student: %s has no '%s'; give an id, or a folder's name", options.class,
         options.student);
}

static void list_class(Marking *marking) {
    export_read(marking, options.class);
    if (marking->students.count == 0)
        fail(EXIT_USAGE,
             "--class: %s has no students; give each a folder in it, or give a course's export",
             options.class);
    if (options.roster) {
        const Roster roster = roster_read(options.roster, marking_title(marking));
        match_roster(marking, &roster);
    }
    if (options.student) choose_student(marking);
    FOR_EACH (student, marking->students) {
        if (student > marking->students.items && student->files.count &&
            student->files.items == student[-1].files.items) {
            student->submissions = student[-1].submissions;
            continue;
        }
        student->submissions = scratch(marking->task_count * sizeof(Submission));
        for (size_t i = 0; i < marking->task_count; i++)
            student->submissions[i] = submission_among(marking->tasks[i], &student->files,
                                                       student->place, marking->task_count == 1);
    }
}

static void list_one_learner(Marking *marking) {
    const char *place = options.answers ?: options.assignment ?: learners_course();
    Student *student = class_add_student(marking, basename(full_path(place) ?: place), "", place);
    student->submissions = scratch(marking->task_count * sizeof(Submission));
    for (size_t i = 0; i < marking->task_count; i++)
        student->submissions[i] =
            submission_find(marking->tasks[i], place, marking->task_count == 1);
}

// The store goes when the marking ends, so one learner's drawings move to the cache.
static void keep_drawings(const Marking *marking) {
    for (size_t i = 0; i < marking->task_count && !options.is_class; i++) {
        Submission *submission = &marking->students.items->submissions[i];
        const char *folder =
            *submission->mark.drawn_trial ? cache_folder_if_possible("drawings") : NULL;
        if (!folder) continue;
        submission->drawing = format("%s/%s.html", folder, basename(submission->task->name));
        copy_file(store_drawing(submission), submission->drawing);
    }
}

static int mark_and_report(Marking *marking) {
    (options.class ? list_class : list_one_learner)(marking);
    reports_check_files(marking);
    marking->progressed = reports_update;
    marking_run(marking);
    keep_drawings(marking);
    const size_t unmarked = marking_count(marking, UNMARKED);
    const bool saved = reports_finish(marking);
    (options.json ? report_json : options.is_brief ? report_brief : report_text)(stdout, marking);
    const bool printed = fflush(stdout) == 0;
    if (!printed) say("cannot write the report");
    if (unmarked)
        say("%zu answers are not marked yet%s", unmarked,
            options.is_class ? ". The same command goes on from here." : "");
    if (unmarked || !saved || !printed) return stop_is_asked() ? 128 + stop_is_asked() : EXIT_USAGE;
    store_discard();
    return marking_count(marking, PASSED) == marking->students.count * marking->task_count
               ? EXIT_SUCCESS
               : EXIT_FAILURE;
}

int main(int argc, char **argv) {
    static Marking marking;
    program_name = "grade";
    failure_status = EXIT_USAGE;
    options_read(argv + (argc > 0));
    list_tasks(&marking);
    if (options.handout && options.assignment)
        return authoring_handout(marking.tasks[0], options.handout);
    hold_signals();
    workspace_open();
    return options.check ? authoring_check(marking.tasks[0]) : mark_and_report(&marking);
}
