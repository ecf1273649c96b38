#include "launcher.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

Choice ladder_choice;

// As getopt_long does, this takes any start of the name, down to `shortest` characters.
static bool is_option(const char *argument, const char *name, size_t shortest) {
    const size_t length = strcspn(argument, "=");
    return length >= shortest && strncmp(argument, name, length) == 0;
}

static bool only_describes(const char *argument) {
    return strcmp(argument, "-h") == 0 || is_option(argument, "--help", 3) ||
           is_option(argument, "--version", 3) || is_option(argument, "--list", 3);
}

// Only a first look: the example reads the whole command line, and refuses what is wrong with it.
static Wish wish_in(char **arguments) {
    Wish wish = {0};
    for (; *arguments; arguments++) {
        const char *argument = *arguments, *equals = strchr(argument, '=');
        if (only_describes(argument))
            return (Wish){.device = "cpu",
                          .sanitize = "0",
                          .profile = "0",
                          .card = "",
                          .sample = "0",
                          .draw = "0"}; // so no GPU is touched
        if (is_option(argument, "--device", 3)) wish.device = equals ? equals + 1 : arguments[1];
        if (is_option(argument, "--sanitize", 4)) wish.sanitize = "1";
        if (is_option(argument, "--no-sanitize", 3)) wish.sanitize = "0";
        if (is_option(argument, "--profile", 5)) wish.profile = equals ? equals + 1 : "1";
        if (is_option(argument, "--card", 6)) wish.card = equals ? equals + 1 : arguments[1];
        if (is_option(argument, "--sample-only", 13)) wish.sample = "1";
        if (is_option(argument, "--draw", 6)) wish.draw = equals ? equals + 1 : "1";
    }
    // Only the sanitizer runs a pitfall, and gives the arrays their exact sizes.
    const char *draw = wish.draw ?: getenv("LADDER_DRAW") ?: "";
    if (*draw && strcmp(draw, "0") != 0 && !wish.sanitize && !wish.sample &&
        !getenv("LADDER_SANITIZE") && !(wish.device && strcmp(wish.device, "gpu") == 0))
        wish.sanitize = "1";
    return wish;
}

void launcher_start(const Manifest *manifest, int argc, char **argv) {
    AvailableBuilds available = {.gpu_code = manifest->gpu_code};
    bool takes_options = false;
    for (BuildKind kind = 0; kind < BUILD_KINDS; kind++) {
        available.has[kind] = manifest->builds[kind].enter != NULL;
        takes_options |= manifest->builds[kind].takes_options != NULL;
    }
    ladder_choice =
        choice_make(available, takes_options && argc > 0 ? wish_in(argv + 1) : (Wish){0});
    if (!takes_options) choice_announce(&ladder_choice);

    const Build *build = &manifest->builds[ladder_choice.build];
    build->prepare(&(Start){&ladder_choice, takes_options, manifest->registers, argv});
    for (Constructor **constructor = build->constructors; constructor < build->constructors_end;
         constructor++)
        (*constructor)(argc, argv, environ);
    exit(build->enter(argc, argv));
}
