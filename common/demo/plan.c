#include "plan.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "state.h"
#include "trace.h"

// The edges, and then sizes that change with the seed.
static const char *sizes_of(const Demo *demo) {
    if (demo->trial_sizes) return demo->trial_sizes;
    if (demo->shape == DEMO_ARRAY) return "1 31 33 257 1057 {2000-34767} {100001-132768}";
    if (demo->shape == DEMO_PRODUCT) return "1 17x5x3 32 {33-99}x{17-76}x{17-76}";
    return "1x1 17x5 32x32 {33-131}x{17-76} {17-46}x{65-124}";
}

static size_t count_words(const char *words) {
    size_t count = 1;
    for (; *words; words++)
        count += *words == ' ';
    return count;
}

// After the last word, it starts again.
static void print_word(FILE *plan, const DemoOption *option, size_t number) {
    const char *words = option->trial_values;
    for (number %= count_words(words); number > 0; number--)
        words += strcspn(words, " ") + 1;
    if (option->type != DEMO_FLAG)
        fprintf(plan, " --%s %.*s", option->name, (int)strcspn(words, " "), words);
    else if (strncmp(words, "on", 2) == 0)
        fprintf(plan, " --%s", option->name);
}

size_t plan_trial_count(void) {
    return count_words(sizes_of(demo_run.demo));
}

// Each option has a space before it.
static void print_trial(FILE *plan, size_t number) {
    const Demo *demo = demo_run.demo;
    print_word(plan,
               &(DemoOption){.name = "size", .type = DEMO_WORD, .trial_values = sizes_of(demo)},
               number);
    for (const DemoOption *option = demo->options; option && option->name; option++)
        if (option->trial_values) print_word(plan, option, number);
}

Trial plan_trial(size_t number) {
    Trial with_ranges = {""}, trial = {""};
    FILE *text = fmemopen(with_ranges.options, sizeof trial.options, "w");
    print_trial(text, number);
    fclose(text);
    text = fmemopen(trial.options, sizeof trial.options, "w");
    for (char *at = with_ranges.options + 1; *at; at++) {
        if (*at != '{') {
            fputc(*at, text);
            continue;
        }
        const long least = strtol(at + 1, &at, 10), most = strtol(at + 1, &at, 10);
        fprintf(text, "%ld", least < most ? (least + most) / 2 | 1 : least);
    }
    fclose(text);
    return trial;
}

void plan_send_to_grader(void) {
    const Demo *demo = demo_run.demo;
    char *text;
    size_t bytes;
    FILE *plan = open_memstream(&text, &bytes);
    if (!plan) return;
    for (size_t trial = 0; trial < plan_trial_count(); trial++) {
        fputs("trial =", plan);
        print_trial(plan, trial);
        fputc('\n', plan);
    }
    for (const DemoKernel *kernel = demo->kernels; kernel->name; kernel++)
        if (kernel->may_launch) fprintf(plan, "may_launch = %s\n", kernel->may_launch);
    fclose(plan);
    trace_send((ArrayLabel){.role = ROLE_PLAN}, text, bytes);
    free(text);
}
