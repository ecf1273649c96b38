// ladder card: measures this machine's GPU.
#include <stdlib.h>

#include "commands.h"
#include "common/base/probe.h"
#include "toolchain/support/installation.h"
#include "toolchain/support/process.h"
#include "tools.h"

static int card(const List *words) {
    if (words->count) refuse_with_help(&card_command);
    const char *why_not = probe_why_not((GpuCode){0});
    if (why_not) fail(EXIT_USAGE, "there is no usable GPU to measure: %s", why_not);
    const char *program = format("%s/measure-card", cache_folder("programs"));
    const List build =
        LIST(own_program("ladder-cc"), "--if-changed", "--builds", "gpu", "-arch=native",
             format("%s/share/cuda-ladder/cards/measure.cu", own_prefix()), "-o", program);
    if (!process_run(&build)) return EXIT_USAGE;
    setenv("LADDER_DEVICE", "gpu", 1);
    process_become(program, words);
}

const Command card_command = {
    "card", "> NAME.card", "measures this machine's GPU, for --card",
    "Prints a file that describes the GPU. With it, any machine can estimate that GPU's times:\n\n"
    "  ladder my.cu --profile --card NAME.card\n",
    card};
