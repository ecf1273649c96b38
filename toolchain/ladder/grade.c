// ladder grade. The marking is a program of its own, so that nothing else waits for it to be built.
#include <stdlib.h>

#include "commands.h"
#include "toolchain/support/installation.h"
#include "toolchain/support/process.h"
#include "tools.h"

// Its sandbox must be told where the compilers are.
void start_grader(const List *words) {
    setenv("CXX", find_cxx(NULL) ?: "", 1);
    setenv("CUDACXX", find_nvcc(NULL) ?: "none", 1);
    List arguments = {0};
    if (in_checkout) LIST_ADD(&arguments, "--checkout");
    list_add_list(&arguments, words);
    process_become(own_program("ladder-grade"), &arguments);
}

static int grade(const List *words) {
    start_grader(words);
}

const Command grade_command = {
    "grade", "[EXERCISE... | --assignment DIR] [options]",
    "marks the exercises, an assignment, or a class",
    "  --answers DIR      one learner's answers, in place of the course's or the assignment's\n"
    "  --class DIR        a folder for each student; or the export of Canvas, Moodle or GitHub\n"
    "  --roster FILE      the class's list, as CSV, so that everyone gets a row\n"
    "  --student ID       only this one of the class, in full\n"
    "  --canvas FILE, --moodle FILE\n"
    "                     writes the marks for that gradebook to import\n"
    "  --feedback DIR     writes a page for each student\n"
    "  --json             prints the marks as JSON\n"
    "  --csv FILE, --junit FILE, --gradescope FILE\n"
    "                     also writes them there; with {student} in the name, a file for each\n"
    "  --seed N           repeats a marking, and with --trial N only that trial\n"
    "  --timeout SECONDS  for each run (20)\n"
    "  --memory MB        for each run (2048)\n"
    "  --no-isolation     does without bubblewrap\n\n"
    "Exit status: 0 all passed, 1 some did not, 2 the marking could not be done.\n",
    grade};
