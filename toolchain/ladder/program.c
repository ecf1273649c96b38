// ladder FILE.cu: builds the user's own program if it has changed, and runs it.
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "commands.h"
#include "common/base/console.h"
#include "toolchain/support/hash.h"
#include "toolchain/support/process.h"
#include "tools.h"

enum { TIMED_RUNS = 7 };

// It is named after the first .cu file, so that its messages and its picture are too.
static const char *place_in_cache(const List *inputs) {
    uint64_t hash = hash_string(1, full_path(".") ?: "");
    const char *name = inputs->items[0];
    FOR_EACH (input, *inputs) {
        hash = hash_string(hash, *input);
        if (!ends_with(name, ".cu") && ends_with(*input, ".cu")) name = *input;
    }
    char *stem = make_printable(format("%s", basename(name)));
    if (strrchr(stem, '.') > stem) *strrchr(stem, '.') = '\0';
    return format("%s/%s", cache_folder(format("programs/%016" PRIx64, hash)), stem);
}

static int time_runs(const List *command) {
    double sum = 0, sum_of_squares = 0;
    const int messages = dup(STDERR_FILENO);
    for (int i = 0; i < TIMED_RUNS; i++) {
        const double start = console_seconds();
        const Captured run = process_capture(command, STDOUT_FILENO);
        const double milliseconds = 1e3 * (console_seconds() - start);
        if (run.status != 0) return fputs(run.text, stdout), run.status;
        if (i == 0) dup2(open("/dev/null", O_WRONLY), STDERR_FILENO); // the rest say the same
        sum += milliseconds, sum_of_squares += milliseconds * milliseconds;
    }
    dup2(messages, STDERR_FILENO);
    const double variance = (sum_of_squares - sum * sum / TIMED_RUNS) / (TIMED_RUNS - 1);
    printf("%.1f ms ± %.1f ms per loop (mean ± std. dev. of %d runs)\n"
           "That is the whole program's time. On the emulator, it says nothing about a GPU.\n",
           sum / TIMED_RUNS, sqrt(fmax(variance, 0)), TIMED_RUNS);
    return EXIT_SUCCESS;
}

static int run_program(const List *words) {
    List arguments, inputs = {0};
    const List others = take_run_options(words, &arguments);
    const char *program = NULL;
    for (size_t i = 0; i < others.count; i++) {
        const char *word = others.items[i];
        if (is_one_of(word, "-c -dc -M -ptx -E -shared"))
            fail(EXIT_USAGE, "%s makes no program to run; use %s for that", word,
                 own_program("ladder-cc"));
        if (equal(word, "-o") && !(program = others.items[++i]))
            fail(EXIT_USAGE, "-o needs a value");
        if (!is_one_of(word, "-o --timeit")) LIST_ADD(&inputs, word);
    }
    if (!inputs.count) refuse_with_help(&program_command);
    List build = LIST(own_program("ladder-cc"));
    if (!program) LIST_ADD(&build, "--if-changed", "--share-ptx");
    program = !program               ? place_in_cache(&inputs)
              : strchr(program, '/') ? program
                                     : format("./%s", program);
    LIST_ADD(&build, "-o", program);
    list_add_list(&build, &inputs);
    const Captured built = process_capture(&build, STDOUT_FILENO);
    fputs(built.text, stderr);
    if (built.status != 0) return EXIT_USAGE;
    if (!list_has(&others, "--timeit")) process_become(program, &arguments);
    List run = LIST(program);
    list_add_list(&run, &arguments);
    return time_runs(&run);
}

const Command program_command = {
    "FILE.cu", "[more sources] [options] [compiler flags] [-- arguments]",
    "builds and runs your own program, with or without a GPU",
    RUN_OPTIONS_HELP "  --devices N            on the emulator, with this many GPUs\n"
                     "  --output FILE.png      saves its picture, and opens no window\n"
                     "  --frames N             stops an animation after this many\n"
                     "  --timeit               times seven runs of the whole program\n"
                     "  -o NAME                keeps the program\n\n"
                     "It exits as your program does, or with 2 if that does not build.\n",
    run_program};
