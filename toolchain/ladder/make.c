// ladder make: runs make with an nvcc that is ladder-cc, and a g++ that can link its objects.
#include <stdlib.h>
#include <unistd.h>

#include "commands.h"
#include "toolchain/support/installation.h"
#include "toolchain/support/process.h"
#include "tools.h"

// Only those that are installed, since a Makefile may choose its compiler by looking.
static const char *link_host_compilers(void) {
    const char *folder = cache_folder("host-compilers");
    FOR_EACH_STRING (name, split(HOST_COMPILERS, " ")) {
        const char *link = format("%s/%s", folder, name);
        if (!find_program(name))
            unlink(link);
        else if (symlink(own_program("ladder-cc"), link) != 0 && access(link, X_OK) != 0)
            fail(EXIT_USAGE, "cannot make %s", link);
    }
    return folder;
}

static int make(const List *words) {
    // A Makefile that names /usr/local/cuda/bin/nvcc nearly always does so through one of these.
    static const char roots[] = "CUDA_PATH CUDA_HOME CUDA_ROOT CUDA_DIR CUDA_INSTALL_PATH";
    if (!find_program("make")) fail(EXIT_USAGE, "make is not installed");
    setenv("LADDER_MAKE_PATH", getenv("PATH") ?: "", 0);
    put_first("PATH", format("%s/bin:%s", stand_in_folder(), link_host_compilers()));
    List arguments = {0};
    FOR_EACH_STRING (root, split(roots, " "))
        LIST_ADD(&arguments, format("%s=%s", root, stand_in_folder()));
    list_add_list(&arguments, words);
    process_become("make", &arguments);
}

const Command make_command = {
    "make", "[make's arguments]", "runs your own Makefile, with or without a GPU",
    "Where the Makefile calls nvcc, it gets ladder-cc, so its programs run on a GPU and on the\n"
    "emulator. If it spells out nvcc's path, override that: ladder make NVCC=nvcc\n",
    make};
