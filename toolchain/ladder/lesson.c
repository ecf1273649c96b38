// ladder LESSON: builds the lesson's files in the cache, and runs its ladder.
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "commands.h"
#include "toolchain/support/files.h"
#include "toolchain/support/hash.h"
#include "toolchain/support/installation.h"
#include "toolchain/support/process.h"
#include "tools.h"

// In a checkout, ./run has had CMake build it.
const char *lesson_program(const Lesson *lesson) {
    if (in_checkout) return own_program(lesson->name);
    const char *folder =
        format("lessons-%08" PRIx32, (uint32_t)hash_string(1, course_with(lesson)));
    return format("%s/%s", cache_folder(folder), lesson->name);
}

// nvcc would take most of the time, so it is called only if there is a GPU.
static List build_command(void) {
    const char *cxx = find_cxx(NULL);
    if (!cxx)
        fail(EXIT_USAGE, "there is no C++ compiler. This says how to install one: %s doctor",
             typed_command());
    List command = LIST("--if-changed", "--nvcc", nvcc_for_gpu() ?: "none");
    const bool is_clang = strstr(answer_of(cxx, "--version"), "clang") != NULL;
    if (can_link_with(cxx, is_clang ? "libomp.so" : "libgomp.so")) LIST_ADD(&command, "-fopenmp");
    return command;
}

// It builds in the course's folder, so that messages give a file's short name.
static _Noreturn void build(const Lesson *lesson, const char *course, const char *program,
                            List command) {
    LIST_ADD(&command, lesson_source(lesson), "-o", program, format("-L%s/lib", own_prefix()));
    list_add_list(&command, &lesson->flags);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    if (chdir(course) != 0) fail(EXIT_USAGE, "cannot enter %s", course);
    process_become(own_program("ladder-cc"), &command);
}

static bool next_build_succeeds(void) {
    int status = 1;
    wait(&status);
    return status == 0;
}

void build_lessons(const Lesson *first, size_t count) {
    if (in_checkout) return;
    const List command = build_command();
    if (!is_file(lesson_program(first)))
        say("building %s, which is done once", count > 1 ? "the lessons" : first->name);
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    long running = 0;
    bool is_built = true;
    for (const Lesson *lesson = first; is_built && lesson < first + count; lesson++) {
        const pid_t child = fork();
        if (child == 0) build(lesson, course_with(lesson), lesson_program(lesson), command);
        is_built = child > 0;
        if (is_built && ++running >= cores) is_built = next_build_succeeds(), running--;
    }
    for (; running > 0; running--)
        is_built &= next_build_succeeds();
    if (!is_built) exit(EXIT_USAGE);
}

int run_lesson(const Lesson *lesson, const List *words) {
    const bool wants_answer = list_has(words, "mine") || list_has(words, "--kernel=mine");
    if (wants_answer && !in_checkout && equal(course_with(lesson), installed_course()))
        say("there is no %s in or above this folder, so this is the empty exercise. For a copy to "
            "edit: %s init course",
            lesson->folder, typed_command());
    build_lessons(lesson, 1);
    process_become(lesson_program(lesson), words);
}

// A course of links, in which the drill stands in for the lesson's exercise.
static const char *course_for_drill(const Exercise *drill) {
    const Lesson *lesson = drill->lesson;
    const char *real = format("%s/%s", course_with(lesson), lesson->folder),
               *course = cache_folder(
                   format("%s-%08" PRIx32, drill->name, (uint32_t)hash_string(1, real))),
               *folder = make_folder(format("%s/%s", course, lesson->folder)),
               *exercise = format("%s/exercise.cuh", folder);
    if (!is_file(exercise)) write_file(exercise, drill_as_exercise(drill->file));
    const List names = files_in(real), linked = files_in(folder);
    FOR_EACH_STRING (name, names)
        if (!list_has(&linked, name))
            link_file(format("%s/%s", real, name), format("%s/%s", folder, name));
    return course;
}

int run_drill(const Exercise *drill, const List *words) {
    const char *course = course_for_drill(drill), *program = format("%s/%s", course, drill->name);
    List command = build_command();
    // A lesson may include another's files, by way of its own real folder.
    LIST_ADD(&command, "-I", format("%s/%s", course_with(drill->lesson), drill->lesson->folder));
    if (fork() == 0) build(drill->lesson, course, program, command);
    if (!next_build_succeeds()) return EXIT_USAGE;
    List arguments = LIST("--kernel", "mine");
    list_add_list(&arguments, words);
    setenv("LADDER_DRILL", drill->name, 1);
    setenv("LADDER_DEVICE", "cpu", 0); // some of the bugs could hang a GPU
    process_become(program, &arguments);
}
