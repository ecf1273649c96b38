// Gradescope's results.json. Students read it, so it says nothing of a hidden trial but its
// failure.
#include "common/base/escape.h"
#include "formats.h"
#include "words.h"

typedef struct Test {
    const char *name, *part, *output;
    bool passed;
    double points;
} Test;

// The format is for one submission. In a file for several, each test's name starts with whose it
// is.
static void write_test(FILE *file, const char *student, Test test, const char **separator) {
    char name[1024];
    snprintf(name, sizeof name, "%s%s%s: %s", student, *student ? ": " : "", test.name, test.part);
    fprintf(file, "%s\n  {\"name\": ", *separator);
    escape_write(file, AS_JSON, name);
    fprintf(file,
            ", \"name_format\": \"text\", \"score\": %g, \"max_score\": %g, \"status\": \"%s\", "
            "\"output\": ",
            test.passed ? test.points : 0, test.points, test.passed ? "passed" : "failed");
    escape_write(file, AS_JSON, test.output);
    fputs(", \"output_format\": \"text\", \"visibility\": \"visible\"}", file);
    *separator = ",";
}

static const char *output_for(const Mark *mark) {
    static char output[sizeof(Mark)];
    if (mark->outcome == PASSED) return "Every trial passed.";
    if (mark->trial_is_hidden)
        return "It passes the trials that you were given, but fails a hidden one.";
    snprintf(output, sizeof output, "%s%s%s: %s\n%s", outcome_name(mark->outcome),
             *mark->trial_text ? " with " : "", mark->trial_text, mark->reason, mark->details);
    return output;
}

void report_gradescope(FILE *file, const Marking *marking) {
    const char *separator = "";
    double score = 0;
    fputs("{\"tests\": [", file);
    for (const Student *student = marking->students;
         student < marking->students + marking->student_count; student++) {
        const char *whose = marking->student_count > 1 ? student->name : "";
        score += student_points(marking, student);
        for (const Submission *submission = student->submissions;
             submission < student->submissions + marking->task_count; submission++) {
            const Task *task = submission->task;
            const Mark *mark = &submission->mark;
            if (mark->outcome == UNMARKED) continue;
            write_test(file, whose,
                       (Test){task->title, "result", output_for(mark), mark->outcome == PASSED,
                              task->points},
                       &separator);
            for (size_t i = 0; i < task->goal_count; i++)
                write_test(file, whose,
                           (Test){task->title, task->goals[i].name, words_for_goal(submission, i),
                                  mark->goals[i].is_met, task->goals[i].points},
                           &separator);
        }
    }
    char output[1100];
    snprintf(output, sizeof output, "Marked on the CPU emulator. %s %s", words_for_isolation(),
             words_for_nvcc());
    fprintf(file, "\n ], \"score\": %g, \"output_format\": \"text\", \"output\": ", score);
    escape_write(file, AS_JSON, output);
    fputs("}\n", file);
}
