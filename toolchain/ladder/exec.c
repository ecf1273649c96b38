// ladder exec, and ladder FILE.py: run a command or a Python script whose CUDA may be the emulator.
#include <stdlib.h>

#include "commands.h"
#include "toolchain/support/files.h"
#include "toolchain/support/installation.h"
#include "toolchain/support/process.h"
#include "tools.h"

// A command that calls nvcc itself gets a library that it can load here.
static _Noreturn void become_with_our_cuda(const char *program, const List *arguments) {
    const char *python = format("%s/share/cuda-ladder/python", own_prefix());
    if (!chooses_gpu()) {
        use_stand_in_toolkit();
        setenv("CUDA_HOME", stand_in_folder(), 1);
    }
    setenv("LADDER_PREFIX", own_prefix(), 1);
    put_first("PYTHONPATH", format("%s/startup:%s", python, python));
    process_become(program, arguments);
}

static int run_any_command(const List *words) {
    const size_t first = words->count && equal(words->items[0], "--") ? 1 : 0;
    if (first == words->count)
        fail(EXIT_USAGE, "give a command, as in: %s exec python3 setup.py build", typed_command());
    const char *program = words->items[first];
    if (!equal(program, "nvcc") && !find_program(program))
        fail(EXIT_USAGE, "%s is not installed", program);
    const List arguments = list_from(words, first + 1);
    become_with_our_cuda(program, &arguments);
}

static int run_script(const List *words) {
    List after, arguments = take_run_options(words, &after);
    const char *named = getenv("PYTHON"), *python = named && *named ? named : "python3";
    if (!is_file(words->items[0])) fail(EXIT_USAGE, "cannot read %s", words->items[0]);
    if (getenv("LADDER_DEVICES"))
        fail(EXIT_USAGE, "PyTorch on the emulator has one GPU. If --devices is the script's own, "
                         "put it after --");
    if (!find_program(python))
        fail(EXIT_USAGE, "%s is not installed; PYTHON names another", python);
    list_add_list(&arguments, &after);
    become_with_our_cuda(python, &arguments);
}

const Command exec_command = {
    "exec", "COMMAND [its arguments]", "runs any command, with the emulator as its CUDA",
    "With no GPU, its nvcc and CUDA_HOME are ours, and PyTorch in any Python that it starts\n"
    "has the emulator. With a GPU, it runs as it always does. LADDER_SANITIZE=1 turns on\n"
    "every check.\n",
    run_any_command};

const Command script_command = {
    "FILE.py", "[options] [-- arguments]",
    "runs your own script, with the emulator as PyTorch's GPU",
    RUN_OPTIONS_HELP
    "\nWith a GPU, the script runs as it always does. PYTHON names another Python.\n",
    run_script};
