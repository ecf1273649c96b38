#include "tools.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/choice.h"
#include "common/base/console.h"
#include "toolchain/support/installation.h"

const char *own_program(const char *name) {
    return format("%s/bin/%s", own_prefix(), name);
}

void put_first(const char *variable, const char *folder) {
    const char *before = getenv(variable);
    setenv(variable, before && *before ? format("%s:%s", folder, before) : folder, 1);
}

bool chooses_gpu(void) {
    const Choice choice = choice_make((AvailableBuilds){.has = {true, true, true}}, (Wish){0});
    return choice.build == BUILD_GPU || choice.refusal == EXIT_NO_GPU;
}

const char *nvcc_for_gpu(void) {
    return probe_compute_capability() ? find_nvcc(NULL) : NULL;
}

void use_stand_in_toolkit(void) {
    const char *toolkit = stand_in_folder();
    unsetenv("LADDER_MAKE_PATH");
    setenv("CUDACXX", format("%s/bin/nvcc", toolkit), 1);
    setenv("CUDA_PATH", toolkit, 1);
    put_first("PATH", format("%s/bin", toolkit));
    put_first("CMAKE_LIBRARY_PATH", format("%s/lib64", toolkit));
}

// An option with no `usual` value needs one. The others take one only after =, if `may_have_value`.
static const struct RunOption {
    const char *name, *variable, *usual;
    bool may_have_value;
} run_options[] = {
    {"--sanitize", "LADDER_SANITIZE", "1", false},
    {"--no-sanitize", "LADDER_SANITIZE", "0", false},
    {"--sample-only", "LADDER_SAMPLE", "1", false},
    {"--profile", "LADDER_PROFILE", "1", true},
    {"--draw", "LADDER_DRAW", "1", true},
    {"--card", "LADDER_CARD", NULL, true},
    {"--device", "LADDER_DEVICE", NULL, true},
    {"--devices", "LADDER_DEVICES", NULL, true},
    {"--output", "LADDER_OUTPUT", NULL, true},
    {"--frames", "LADDER_FRAMES", NULL, true},
};

static const struct RunOption *run_option_in(const char *word) {
    for (size_t i = 0; i < COUNT_OF(run_options); i++)
        if (equal(word, run_options[i].name) ||
            (run_options[i].may_have_value &&
             starts_with(word, format("%s=", run_options[i].name))))
            return &run_options[i];
    return NULL;
}

List take_run_options(const List *words, List *arguments) {
    List others = {0};
    size_t i = 0;
    for (; i < words->count && !equal(words->items[i], "--"); i++) {
        const struct RunOption *option = run_option_in(words->items[i]);
        if (!option) {
            LIST_ADD(&others, words->items[i]);
            continue;
        }
        const char *equals = strchr(words->items[i], '='),
                   *value = equals ? equals + 1 : option->usual ?: words->items[++i];
        if (!value) fail(EXIT_USAGE, "%s needs a value", option->name);
        setenv(option->variable, value, 1);
    }
    *arguments = list_from(words, i + 1);
    return others;
}
