// ladder hint: one more hint, each time that it is asked.
#include <stdlib.h>

#include "commands.h"
#include "progress.h"
#include "screens.h"

static int hint(const List *words) {
    if (words->count > 1) refuse_with_help(&hint_command);
    require_course();
    const Exercise *exercise =
        words->count ? exercise_asked_for(words->items[0]) : current_exercise();
    if (!exercise) return puts("Every exercise is done. To see one's hints, give its name.") < 0;
    const size_t before = hints_shown(exercise);
    show_one_more_hint(exercise);
    printf("%s, in %s\n", exercise->name, path_in_course(exercise->file));
    for (size_t i = 0; i < hints_shown(exercise); i++)
        print_hint(exercise, i);
    if (before == exercise->hints.count) puts("There are no more hints.");
    return EXIT_SUCCESS;
}

const Command hint_command = {
    "hint", "[EXERCISE]", "gives one more hint for the current exercise",
    "They go from a nudge to nearly the answer. The earlier ones are shown again.\n", hint};
