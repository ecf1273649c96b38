// ladder cmake: runs cmake with the stand-in toolkit as its CUDA, unless a GPU can run the project.
#include <stdlib.h>

#include "commands.h"
#include "toolchain/support/process.h"
#include "tools.h"

static int cmake(const List *words) {
    const char *nvcc = chooses_gpu() ? nvcc_for_gpu() : NULL;
    if (!find_program("cmake")) fail(EXIT_USAGE, "cmake is not installed");
    if (nvcc) {
        say("there is a GPU, so this uses %s. For the emulator, set LADDER_DEVICE=cpu", nvcc);
        setenv("CUDACXX", nvcc, 1);
    } else {
        say("this project's programs will run on the CPU emulator");
        use_stand_in_toolkit();
    }
    process_become("cmake", words);
}

const Command cmake_command = {
    "cmake", "[cmake's arguments]", "configures your own CMake project, with or without a GPU",
    "  ladder cmake -B build && cmake --build build\n\n"
    "Use a new build folder, since CMake keeps the first compiler that it finds.\n",
    cmake};
