#include "help.h"

#include <stdio.h>
#include <stdlib.h>

#include "state.h"

static void print_option(const char *name, const char *value, const char *help) {
    char synopsis[64];
    snprintf(synopsis, sizeof synopsis, "--%s %s", name, value);
    printf("  %-22s %s\n", synopsis, help);
}

void help_usage(void) {
    static const char *const values[] = {
        [DEMO_FLAG] = "",     [DEMO_WHOLE] = "N",   [DEMO_REAL] = "X",        [DEMO_PAIR] = "X,Y",
        [DEMO_WORD] = "WORD", [DEMO_FILE] = "FILE", [DEMO_FOLDER] = "FOLDER", [DEMO_TEXT] = "TEXT"};
    const Demo *demo = demo_run.demo;
    const char *unit = demo->shape >= DEMO_HEADS ? "tokens" : "elements";
    char size[128];
    snprintf(size, sizeof size, "%s (default %zu); 2^10, 1e3 and 1K are understood",
             draws_picture() ? "pixels" : unit, demo->default_size);

    printf("Usage: %s [options]\n%s\n\n", demo->name, demo->summary);
    print_option("kernel", "A[,B]", "run only these kernels; --list names them");
    char form[32];
    snprintf(form, sizeof form, "N|%s", size_form());
    print_option("size", has_one_side() ? "N" : form, size);
    print_option("seed", "S", "random inputs in place of the book's, if there are inputs");
    for (const DemoOption *option = demo->options; option && option->name; option++)
        print_option(option->name, values[option->type], option->help);
    if (demo->trial_sizes)
        print_option("trials", "", "list the awkward sizes to test at, and then a huge one");
    if (draws_picture()) print_option("output", "FILE.png", "save the picture and open no window");
    if (demo->shape == DEMO_ANIMATION)
        print_option("frames", "N", "stop after this many (a file gets 44 by default)");
    print_option("device", "auto|gpu|cpu", "auto takes the GPU if it is usable, else the emulator");
    print_option("sanitize", "", "run on the emulator with every check on");
    print_option("draw[=FILE]", "", "draw which thread touches which cell; .html, .svg or .json");
    print_option("profile[=FILE]", "",
                 "estimate each step's time on a GPU; FILE ends in .json or .html");
    print_option("card", "NAME", "profile for h100, h200, t4, a100, rtx4090 or a card's file");
    print_option("sample-only", "", "profile a large size from a sample, and check nothing");
    print_option("bench", "",
                 "a large size, careful timing, and the share of the hardware's limit");
    print_option("json", "", "print one JSON object, and nothing else");
    printf(
        "  --list, --help, --version\n\n"
        "Exit status: 0 all right, 1 a wrong result or an error, 2 bad usage, 3 no usable GPU.\n");
}

void help_version(void) {
    printf("%s (CUDA Ladder) %s\n", demo_run.demo->name, LADDER_VERSION);
}

void help_trials(void) {
    printf("%s\n%s\n", demo_run.demo->trial_sizes,
           demo_run.demo->huge_size ? demo_run.demo->huge_size : "");
}

void help_kernels(void) {
    for (int i = 0; i < demo_run.kernel_count; i++) {
        const DemoKernel *kernel = demo_run.kernels[i];
        const char *kind = has_traits(kernel, DEMO_PITFALL)      ? "pitfall: "
                           : has_traits(kernel, DEMO_EXERCISE)   ? "exercise: "
                           : has_traits(kernel, DEMO_ON_REQUEST) ? "on request: "
                                                                 : "";
        printf("%-19s%s%s\n", kernel->name, kind, kernel->idea);
    }
}

void help_and_exit(void (*print)(void)) {
    print();
    exit(fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}
