// Plain `ladder`, and `ladder further`: each lesson at its defaults, in one table.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "commands.h"
#include "common/base/console.h"
#include "toolchain/support/files.h"
#include "toolchain/support/process.h"
#include "tools.h"

typedef struct Summary {
    List options, pictures;
    const char *failed; // their names
    bool has_heading, is_emulated;
} Summary;

// A lesson prints its device's name, and then its rows.
static void print_rows(Summary *summary, const char *report) {
    const int length = (int)strcspn(report, "\n");
    if (!report[length]) return;
    if (!summary->has_heading) {
        summary->has_heading = true;
        summary->is_emulated = starts_with(report, "CPU emulator");
        // The first lesson has said why there is no GPU, and once is enough.
        if (summary->is_emulated) LIST_ADD(&summary->options, "--device", "cpu");
        printf("CUDA Ladder on %.*s\n\n  %-14s%-15s%-9s%10s%14s\n", length, report, "example",
               "kernel", "result", "error", summary->is_emulated ? "" : "time (us)");
    }
    fputs(report + length + 1, stdout);
    fflush(stdout);
}

static void add_lesson(Summary *summary, const Lesson *lesson) {
    const char *picture = format("%s/%s.png", cache_folder("pictures"), lesson->name);
    remove(picture);
    setenv("LADDER_SUMMARY", picture, 1);
    List command = LIST(lesson_program(lesson));
    list_add_list(&command, &summary->options);
    const Captured run = process_capture(&command, STDOUT_FILENO);
    if (run.status == EXIT_BAD_USAGE || run.status == EXIT_NO_GPU) exit(run.status);
    print_rows(summary, run.text);
    const char *here = format("%s/", full_path(".") ?: "");
    if (run.status != 0)
        summary->failed = format("%s %s", summary->failed, lesson->name);
    else if (is_file(picture))
        LIST_ADD(&summary->pictures, picture + (starts_with(picture, here) ? strlen(here) : 0));
}

static int run_all(bool are_further, const List *words) {
    const Lesson *first = all_lessons();
    while (first->name && first->is_further != are_further)
        first++;
    size_t count = 0;
    while (first[count].name && first[count].is_further == are_further)
        count++;
    if (count == 0) fail(EXIT_USAGE, "this was installed without its lessons");
    build_lessons(first, count);

    FOR_EACH_STRING (variable, LIST("LADDER_OUTPUT", "LADDER_PROFILE", "LADDER_CARD", "LADDER_DRAW",
                                    "LADDER_SAMPLE"))
        unsetenv(variable);
    Summary summary = {.options = list_from(words, 0), .failed = ""};
    for (size_t i = 0; i < count; i++)
        add_lesson(&summary, first + i);
    if (*summary.failed)
        printf("\nFAILED:%s\n", summary.failed);
    else
        printf("\nAll %zu examples agree with the CPU's reference.\n", count);
    if (summary.is_emulated)
        printf("To see what makes one step faster than another on a GPU: %s %s --profile\n",
               typed_command(), first->name);
    if (!learners_course())
        printf("For the lessons, to read and edit: %s init course\n", typed_command());
    for (size_t i = 0; i < summary.pictures.count; i++)
        printf("%s  %s\n", i ? "" : "The pictures are in:\n", summary.pictures.items[i]);
    return *summary.failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

int run_the_seven(const List *words) {
    return run_all(false, words);
}

static int run_further(const List *words) {
    return run_all(true, words);
}

const Command further_command = {
    "further", "[options]", "runs all the further lessons, with one summary",
    "Runs each lesson after the seven, and prints one table. Its options, such as --device cpu or\n"
    "--sanitize, go to every lesson.\n",
    run_further};
