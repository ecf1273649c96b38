#include "options.h"

#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../base/array.h"
#include "../display/show.h"
#include "help.h"
#include "numbers.h"
#include "state.h"

enum { MAX_OPTIONS = 40 };
enum {
    HELP = 256,
    VERSION,
    LIST,
    TRIALS,
    KERNEL,
    SIZE,
    SEED,
    DEVICE,
    SANITIZE,
    NO_SANITIZE,
    PROFILE,
    CARD,
    SAMPLE_ONLY,
    DRAW,
    OUTPUT,
    FRAMES,
    BENCH,
    JSON,
    OWN
};

static const struct option common_options[] = {
    {"help", no_argument, NULL, HELP},
    {"version", no_argument, NULL, VERSION},
    {"list", no_argument, NULL, LIST},
    {"kernel", required_argument, NULL, KERNEL},
    {"size", required_argument, NULL, SIZE},
    {"seed", required_argument, NULL, SEED},
    {"device", required_argument, NULL, DEVICE},
    {"sanitize", no_argument, NULL, SANITIZE},
    {"output", required_argument, NULL, OUTPUT},
    {"frames", required_argument, NULL, FRAMES},
    {"bench", no_argument, NULL, BENCH},
    {"json", no_argument, NULL, JSON},
    {"no-sanitize", no_argument, NULL, NO_SANITIZE},
    {"profile", optional_argument, NULL, PROFILE},
    {"trials", no_argument, NULL, TRIALS},
    {"card", required_argument, NULL, CARD},
    {"sample-only", no_argument, NULL, SAMPLE_ONLY},
    {"draw", optional_argument, NULL, DRAW},
};

#define REJECT(option, text, accepted, ...)                                                        \
    demo_refuse("--%s: '%s' is not accepted; give " accepted, option, text, __VA_ARGS__)

typedef struct Names {
    char text[1024];
} Names;

static void add_name(Names *names, const char *prefix, const char *name) {
    const size_t used = strlen(names->text);
    snprintf(names->text + used, sizeof names->text - used, "%s%s%s", used ? ", " : "", prefix,
             name);
}

static uint64_t whole_from(const char *option, const char *text, uint64_t least, uint64_t most) {
    uint64_t value;
    if (!parse_whole(text, &value) || value < least || value > most)
        REJECT(option, text, "a whole number from %s to %s, such as 1000, 1e6, 64K or 2^10",
               words_for_count(least).text, words_for_count(most).text);
    return value;
}

static void set_size(size_t width, size_t height, size_t depth) {
    DemoSettings *settings = &demo_run.settings;
    settings->depth = demo_run.demo->shape == DEMO_PRODUCT ? (int)depth : 0;
    settings->count =
        has_one_side() ? width : width * height + (width + height) * (size_t)settings->depth;
    settings->width = has_one_side() ? 0 : (int)width;
    settings->height = has_one_side() ? 0 : (int)height;
}

static void set_heads(size_t batch, size_t heads, size_t length, size_t width) {
    DemoSettings *settings = &demo_run.settings;
    set_size(width, length, 0);
    settings->batch = (int)batch;
    settings->heads = (int)heads;
    settings->count *= batch * heads;
}

// One number is the length alone. The other sides are small, or for --bench a real model's.
static void set_size_from_one(size_t size) {
    if (demo_run.demo->shape == DEMO_TEXTS)
        set_size(size, 2, 0);
    else if (demo_run.demo->shape != DEMO_HEADS)
        set_size(size, size, size);
    else if (demo_run.settings.bench)
        set_heads(4, 16, size, 128);
    else
        set_heads(1, 2, size, 64);
}

static uint64_t longest_side(void) {
    if (demo_run.demo->longest_side) return demo_run.demo->longest_side;
    return has_one_side() ? MAX_ELEMENTS : draws_picture() ? MAX_SIDE : MAX_MATRIX_SIDE;
}

// Returns the size, if it is one number. Otherwise sets the sides, and returns 0.
static size_t parse_size(const char *text) {
    const DemoShape shape = demo_run.demo->shape;
    const uint64_t most = longest_side();
    if (has_one_side()) return whole_from("size", text, 1, most);

    uint64_t sides[4] = {1, 1, 1, 1};
    const int wanted = shape == DEMO_HEADS ? 4 : shape == DEMO_PRODUCT ? 3 : 2;
    const int given = parse_sides(text, sides, wanted);
    bool is_accepted = given == 1 || given == wanted;
    for (int i = 0; i < given; i++)
        is_accepted &= sides[i] - 1 < most;
    if (!is_accepted)
        REJECT("size", text, "N or %s, from 1 to %s %sa side, such as %s", size_form(),
               words_for_count(most).text, draws_picture() ? "pixels " : "",
               wanted == 4   ? "2x8x500x64"
               : wanted == 3 ? "800x600x70"
                             : "800x600");
    if (given == 1) return sides[0];

    if (shape != DEMO_HEADS)
        set_size(sides[has_height_first()], sides[!has_height_first()], sides[2]);
    else if ((double)(sides[0] * sides[1]) * (double)(sides[2] * sides[3]) <= (double)MAX_ELEMENTS)
        set_heads(sides[0], sides[1], sides[2], sides[3]);
    else
        REJECT("size", text, "at most %s elements in all", words_for_count(MAX_ELEMENTS).text);
    return 0;
}

void demo_default_size(const char *sides) {
    if (!demo_run.size_given) parse_size(sides);
}

static void choose_kernel(const char *name, size_t length) {
    Names names = {""};
    for (int i = 0; i < demo_run.kernel_count; i++) {
        const DemoKernel *kernel = demo_run.kernels[i];
        add_name(&names, "", kernel->name);
        if (strlen(kernel->name) != length || strncmp(kernel->name, name, length) != 0) continue;
        if (!demo_will_run(kernel->name)) demo_run.rows[demo_run.row_count++].kernel = kernel;
        return;
    }
    demo_refuse("--kernel: '%.*s' is not accepted; give one or more of %s", (int)length, name,
                names.text);
}

static void parse_kernels(const char *text) {
    demo_run.kernels_given = true;
    do {
        const size_t length = strcspn(text, ",");
        choose_kernel(text, length);
        text += length;
    } while (*text++);
}

static void parse_output(const char *path) {
    const char *extension = strrchr(basename(path), '.');
    if (!draws_picture())
        demo_refuse("--output: '%s' is not accepted, because %s makes no picture", path,
                    demo_run.demo->name);
    if (!*path ||
        (extension && strcasecmp(extension, ".png") != 0 && strcasecmp(extension, ".apng") != 0))
        REJECT("output", path, "a name that ends in %s", ".png");
    display_settings.output = path;
}

static bool is_among(const char *word, const char *words) {
    for (size_t length; (length = strcspn(words, " ")); words += length + (words[length] == ' '))
        if (length == strlen(word) && strncmp(word, words, length) == 0) return true;
    return false;
}

static void parse_own(const DemoOption *option, const char *text) {
    float *reals = option->value;
    const float least = (float)option->least, most = (float)option->most;
    if (option->type == DEMO_FLAG) {
        *(bool *)option->value = true;
    } else if (option->type >= DEMO_WORD) {
        if (option->type == DEMO_WORD && !is_among(text, option->trial_values))
            REJECT(option->name, text, "one of: %s", option->trial_values);
        *(const char **)option->value = text;
    } else if (option->type == DEMO_WHOLE) {
        *(long long *)option->value = (long long)whole_from(
            option->name, text, (uint64_t)option->least, (uint64_t)option->most);
    } else if (option->type == DEMO_REAL) {
        if (!parse_real(text, reals) || *reals < least || *reals > most)
            REJECT(option->name, text, "a number from %g to %g", least, most);
    } else if (!parse_pair(text, reals) || fminf(reals[0], reals[1]) < least ||
               fmaxf(reals[0], reals[1]) > most) {
        REJECT(option->name, text, "two numbers from %g to %g, such as -0.5,0.25", least, most);
    }
}

static void list_options(struct option *options) {
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(common_options); i++)
        if ((common_options[i].val != FRAMES || demo_run.demo->shape == DEMO_ANIMATION) &&
            (common_options[i].val != TRIALS || demo_run.demo->trial_sizes))
            options[count++] = common_options[i];
    const DemoOption *own = demo_run.demo->options;
    for (int i = 0; own && own[i].name && count + 1 < MAX_OPTIONS; i++)
        options[count++] = (struct option){own[i].name, own[i].type != DEMO_FLAG, NULL, OWN + i};
}

static _Noreturn void refuse_argument(const struct option *options, const char *argument) {
    Names names = {""};
    for (; options->name; options++)
        add_name(&names, "--", options->name);
    demo_refuse("'%s' is not accepted; the options are %s", argument, names.text);
}

void options_choose_ladder(void) {
    demo_run.row_count = 0;
    for (int i = 0; i < demo_run.kernel_count; i++)
        if (!has_traits(demo_run.kernels[i], DEMO_ON_REQUEST))
            demo_run.rows[demo_run.row_count++].kernel = demo_run.kernels[i];
}

static void apply_defaults(size_t one_number) {
    const Demo *demo = demo_run.demo;
    if (!demo_run.kernels_given) options_choose_ladder();
    size_t size = demo_run.settings.bench ? demo->bench_size : demo->default_size;
    for (int i = 0; i < demo_run.row_count; i++)
        if (demo_run.rows[i].kernel->default_size) size = demo_run.rows[i].kernel->default_size;
    if (one_number)
        set_size_from_one(one_number);
    else if (!demo_run.size_given && demo_run.settings.bench && demo->bench_sides)
        parse_size(demo->bench_sides);
    else if (!demo_run.size_given)
        set_size_from_one(size);
}

static bool is_spelled_out(const char *name, char **arguments) {
    for (; *arguments; arguments++)
        if (strncmp(*arguments, "--", 2) == 0 && strcspn(*arguments + 2, "=") == strlen(name) &&
            strncmp(*arguments + 2, name, strlen(name)) == 0)
            return true;
    return false;
}

// --card, --sample-only and --draw cannot be shortened, so that --c, --sa and --d keep their
// meanings.
static void keep_accepted(struct option *accepted, const struct option *all, char **arguments) {
    for (; all->name; all++)
        if ((all->val < CARD || all->val > DRAW) || is_spelled_out(all->name, arguments))
            *accepted++ = *all;
}

Wish options_parse(int argc, char **argv) {
    struct option options[MAX_OPTIONS] = {{0}};
    list_options(options);
    struct option accepted[MAX_OPTIONS] = {{0}};
    keep_accepted(accepted, options, argv);
    Wish wish = {0};
    size_t size = 0;
    DemoSettings *settings = &demo_run.settings;
    settings->seed = 1;
    for (int at = 1, code; (code = getopt_long(argc, argv, "+:h", accepted, NULL)) != -1;
         at = optind) {
        const char *text = optarg ? optarg : "";
        switch (code) {
        case 'h':
        case HELP: help_and_exit(help_usage);
        case VERSION: help_and_exit(help_version);
        case LIST: help_and_exit(help_kernels);
        case TRIALS: help_and_exit(help_trials);
        case KERNEL: parse_kernels(text); break;
        case SIZE:
            size = parse_size(text);
            demo_run.size_text = text;
            demo_run.size_given = true;
            break;
        case SEED:
            settings->seed = whole_from("seed", text, 0, UINT64_MAX);
            settings->seeded = settings->random = true;
            break;
        case DEVICE: wish.device = text; break;
        case SANITIZE: wish.sanitize = "1"; break;
        case NO_SANITIZE: wish.sanitize = "0"; break;
        case PROFILE: wish.profile = optarg ? optarg : "1"; break;
        case CARD: wish.card = text; break;
        case SAMPLE_ONLY: wish.sample = "1"; break;
        case DRAW: wish.draw = optarg ? optarg : "1"; break;
        case OUTPUT: parse_output(text); break;
        case FRAMES:
            display_settings.frames = (int)whole_from("frames", text, 1, DISPLAY_MAX_FRAMES);
            break;
        case BENCH: settings->bench = settings->random = true; break;
        case JSON: settings->json = true; break;
        case ':': demo_refuse("%s needs a value; --help says what is accepted", argv[at]);
        case '?': refuse_argument(options, argv[at]);
        default: parse_own(&demo_run.demo->options[code - OWN], text);
        }
    }
    if (optind < argc) refuse_argument(options, argv[optind]);
    apply_defaults(size);
    return wish;
}
