// ladder FILE.py: runs a Python script whose CUDA may be the emulator.
#include <stdlib.h>

#include "commands.h"
#include "toolchain/support/files.h"
#include "toolchain/support/installation.h"
#include "toolchain/support/process.h"
#include "tools.h"

static int run_script(const List *words) {
    List after, arguments = {0};
    const List others = take_run_options(words, &after);
    const char *named = getenv("PYTHON"), *python = named && *named ? named : "python3";
    if (!is_file(words->items[0])) fail(EXIT_USAGE, "cannot read %s", words->items[0]);
    if (!find_program(python))
        fail(EXIT_USAGE, "%s is not installed; PYTHON names another", python);
    // A script that calls nvcc itself gets a library that it can load here.
    if (!chooses_gpu()) use_stand_in_toolkit();
    setenv("LADDER_PREFIX", own_prefix(), 1);
    put_first("PYTHONPATH", format("%s/share/cuda-ladder/python", own_prefix()));
    LIST_ADD(&arguments, "-m", "cuda_ladder");
    list_add_list(&arguments, &others);
    list_add_list(&arguments, &after);
    process_become(python, &arguments);
}

const Command script_command = {
    "FILE.py", "[options] [-- arguments]",
    "runs your own script, with the emulator as PyTorch's GPU",
    RUN_OPTIONS_HELP
    "\nWith a GPU, the script runs as it always does. PYTHON names another Python.\n",
    run_script};
