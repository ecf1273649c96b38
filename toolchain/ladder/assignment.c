// ladder assignment: starts, checks and hands out an instructor's assignment.
#include <stdio.h>
#include <stdlib.h>

#include "commands.h"
#include "common/base/escape.h"
#include "toolchain/support/files.h"
#include "toolchain/support/process.h"
#include "tools.h"

static int start_new(const char *folder, const char *name) {
    const char *ours = format("%s/assignments", installed_course()),
               *pattern =
                   name && is_folder(name) ? name : format("%s/%s", ours, name ?: "first_program");
    if (!is_file(format("%s/assignment.ini", pattern))) {
        const List names = files_in(ours);
        const char *known = "";
        FOR_EACH_STRING (name, names)
            known = format("%s %s", known, name);
        fail(EXIT_USAGE, "assignment: '%s' is no assignment; give a folder, or one of:%s",
             name ?: pattern, known);
    }
    if (is_file(folder) || all_files_in(folder).count)
        fail(EXIT_USAGE, "assignment: %s exists; give a new folder", folder);
    List files = {0};
    list_add_tree(&files, pattern, ".");
    FOR_EACH_STRING (file, files) {
        const char *copy = format("%s/%s", folder, file);
        make_folder(directory_of(copy));
        copy_file(format("%s/%s", pattern, file), copy);
    }
    escape_write(
        stdout, AS_LINES,
        format("%s has a working assignment. Make it your own, and then: %s assignment check %s\n",
               folder, typed_command(), shell_word(folder)));
    return EXIT_SUCCESS;
}

static int assignment(const List *words) {
    const char *verb = words->count > 1 ? words->items[0] : "";
    List arguments = {0};
    if (equal(verb, "new") && words->count <= 3) return start_new(words->items[1], words->items[2]);
    if (equal(verb, "check")) {
        LIST_ADD(&arguments, "--check");
        list_add_each(&arguments, words->items + 1);
    } else if (equal(verb, "handout") && words->count == 3) {
        LIST_ADD(&arguments, "--assignment", words->items[1], "--handout", words->items[2]);
    } else {
        refuse_with_help(&assignment_command);
    }
    start_grader(&arguments);
}

const Command assignment_command = {
    "assignment", "new|check|handout ...", "starts, checks or hands out an assignment of your own",
    "  new DIR [PATTERN]    starts one, as a copy of first_program, tiled_matmul or a folder\n"
    "  check DIR [options]  marks its model answer and its starter\n"
    "  handout DIR OUT      writes what students get: no model, and no hidden trials\n",
    assignment};
