#include "course.h"

#include <errno.h>
#include <inttypes.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "files.h"
#include "hash.h"
#include "installation.h"

bool in_checkout;

const char *typed_command(void) {
    return getenv("LADDER_COMMAND") ?: "ladder";
}

const Lesson *all_lessons(void) {
    static Lesson *lessons;
    if (lessons) return lessons;
    const List lines =
        split(contents_of(format("%s/share/cuda-ladder/lessons.txt", own_prefix())), "\n");
    lessons = scratch((lines.count + 1) * sizeof *lessons);
    for (size_t i = 0; i < lines.count; i++) {
        const size_t length = strcspn(lines.items[i], " ");
        const char *folder = format("%.*s", (int)length, lines.items[i]);
        lessons[i] = (Lesson){basename(folder), folder, strchr(folder, '/') != NULL, {0}};
        list_add_words(&lessons[i].flags, lines.items[i] + length, " ");
    }
    return lessons;
}

const Lesson *lesson_named(const char *word) {
    if (ends_with(word, "/")) word = directory_of(word);
    for (const Lesson *lesson = all_lessons(); lesson->name; lesson++)
        if (equal(word, lesson->name) || equal(word, lesson->folder)) return lesson;
    return NULL;
}

const char *installed_course(void) {
    const char *course = format("%s/share/cuda-ladder/course", own_prefix());
    return full_path(course) ?: course;
}

// Many people have a folder with a lesson's name, and a class's answers have exercises alone.
static bool holds(const char *course, const Lesson *lesson) {
    return is_file(format("%s/%s/exercise.cuh", course, lesson->folder)) &&
           (is_file(format("%s/%s/ladder.cu", course, lesson->folder)) ||
            is_file(format("%s/%s/%s.cu", course, lesson->folder, lesson->name)));
}

const char *learners_course(void) {
    if (in_checkout) return installed_course();
    for (const char *folder = full_path("."); folder && !equal(folder, "/");
         folder = directory_of(folder))
        for (const Lesson *lesson = all_lessons(); lesson->name; lesson++)
            if (holds(folder, lesson)) return folder;
    return NULL;
}

void require_course(void) {
    if (!learners_course())
        fail(EXIT_USAGE, "there is no course in or above this folder. To start one: %s init course",
             typed_command());
}

const char *course_with(const Lesson *lesson) {
    const char *course = learners_course();
    return course && holds(course, lesson) ? course : installed_course();
}

const char *lesson_source(const Lesson *lesson) {
    const char *ladder = format("%s/ladder.cu", lesson->folder);
    return is_file(format("%s/%s", course_with(lesson), ladder))
               ? ladder
               : format("%s/%s.cu", lesson->folder, lesson->name);
}

uint64_t lesson_hash(const Lesson *lesson) {
    const char *folder = format("%s/%s", course_with(lesson), lesson->folder);
    const List names = files_in(folder);
    uint64_t hash = 1;
    FOR_EACH_STRING (name, names)
        if (has_ending(name, ".cu .cuh .h") && !equal(name, "exercise.cuh"))
            hash = hash_string(hash, contents_of(format("%s/%s", folder, name)));
    return hash;
}

uint64_t hash_tools(uint64_t hash) {
    FOR_EACH_STRING (tool, LIST("bin/ladder-grade", "bin/ladder-cc", "lib/libladder.a",
                                "lib/libladder_emulator.a"))
        hash = hash_age(hash, format("%s/%s", own_prefix(), tool));
    return hash_age(hash, find_cxx(NULL) ?: "");
}

static const char *users_cache(void) {
    const char *cache = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    if ((!home || !*home) && getpwuid(getuid())) home = getpwuid(getuid())->pw_dir;
    return cache && *cache == '/' ? cache : format("%s/.cache", home ?: "");
}

// Each installation has its own, so that two versions never undo each other's work.
const char *cache_folder_if_possible(const char *name) {
    const char *folder = in_checkout ? format("%s/%s", own_prefix(), name)
                                     : format("%s/cuda-ladder/%08" PRIx32 "/%s", users_cache(),
                                              (uint32_t)hash_string(1, own_prefix()), name);
    return make_folders(folder) && access(folder, W_OK) == 0 ? folder : NULL;
}

const char *cache_folder(const char *name) {
    const char *folder = cache_folder_if_possible(name), *why = strerror(errno);
    if (!folder)
        fail(EXIT_USAGE, "cannot write in %s: %s. Set %s to a folder of your own.",
             in_checkout ? own_prefix() : users_cache(), why,
             in_checkout ? "LADDER_BUILD_DIR" : "XDG_CACHE_HOME");
    return folder;
}
