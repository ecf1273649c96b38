// ladder init: copies the course, or brings a copy up to date. A list in the copy has a hash of
// each file as it was given, which tells the files that are still ours from the learner's work.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "commands.h"

#include "toolchain/support/files.h"
#include "toolchain/support/hash.h"
#include "toolchain/support/process.h"
#include "tools.h"

typedef struct Copy {
    const char *folder, *given_before;
    Text given;
    size_t added, updated;
} Copy;

// Its line in the list. It matches no line if the file cannot be read.
static const char *entry_for(const char *top, const char *name) {
    Text bytes = {0};
    if (!text_read(&bytes, format("%s/%s", top, name), SIZE_MAX)) return "unreadable\n";
    return format("%016" PRIx64 " %s\n", hash_bytes(bytes.length, bytes.bytes, bytes.length), name);
}

static void give(Copy *copy, const char *name) {
    const char *path = format("%s/%s", copy->folder, name),
               *ours = entry_for(installed_course(), name), *theirs = entry_for(copy->folder, name);
    struct stat status;
    const bool is_new = lstat(path, &status) != 0;
    text_add_string(&copy->given, ours);
    if (equal(ours, theirs)) return;
    if (is_new || strstr(copy->given_before, theirs)) {
        const Text bytes = read_or_fail(format("%s/%s", installed_course(), name), SIZE_MAX);
        make_folder(directory_of(path));
        save_whole(path, bytes.bytes, bytes.length);
        ++*(is_new ? &copy->added : &copy->updated);
    } else if (!strstr(copy->given_before, ours)) {
        say("kept your %s. Ours differs, and is in %s", path, installed_course());
    }
}

// A lesson's C files are built with the toolchain, and its hints and goals are read from the
// installed course. So editing a copy of either would change nothing.
static List course_files(void) {
    List all = {0}, files = {0};
    FOR_EACH_STRING (name, LIST("README.md", "CHANGELOG.md", "LICENSE", "docs"))
        list_add_tree(&all, installed_course(), name);
    for (const Lesson *lesson = all_lessons(); lesson->name; lesson++)
        list_add_tree(&all, installed_course(), lesson->folder);
    FOR_EACH_STRING (file, all)
        if (!has_ending(file, "CMakeLists.txt .c .ini")) LIST_ADD(&files, file);
    return files;
}

static int init(const List *words) {
    if (words->count != 1 || *words->items[0] == '-' || !*words->items[0])
        refuse_with_help(&init_command);
    const char *folder = words->items[0], *list = format("%s/.ladder-init", folder);
    if (is_file(folder)) fail(EXIT_USAGE, "%s is a file; give a folder", folder);
    if (!all_lessons()->name) fail(EXIT_USAGE, "this was installed without its lessons");
    Copy copy = {make_folder(folder), contents_of(list), {0}, 0, 0};
    FOR_EACH_STRING (file, course_files())
        give(&copy, file);
    save_whole(list, copy.given.bytes, copy.given.length);
    if (!write_editor_config(folder)) say("kept your %s/.clangd", folder);
    printf("The course is in %s: %zu files added, and %zu brought up to date.\n"
           "Start with its README.md, and then: cd %s && %s learn\n",
           shell_word(folder), copy.added, copy.updated, shell_word(folder), typed_command());
    return EXIT_SUCCESS;
}

const Command init_command = {
    "init", "FOLDER", "copies the lessons there, to read and edit",
    "Within that folder, ladder LESSON runs your copy. Run it again after an upgrade: it adds "
    "what\n"
    "is new, updates the files that you have not changed, and never replaces one that you have.\n"
    "To get a file back as it was given, delete it first.\n",
    init};
