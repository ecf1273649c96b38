// ladder doctor: what this machine has, what it lacks, and the command that installs it.
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "common/base/probe.h"
#include "common/display/window.h"
#include "toolchain/support/files.h"
#include "toolchain/support/installation.h"
#include "toolchain/support/process.h"
#include "tools.h"

typedef struct Packages {
    const char *apt, *dnf, *pacman;
} Packages;

static Text to_install;

static void print_row(const char *name, const char *finding) {
    printf("  %-16s%s\n", name, finding);
}

// Returns whether it was found.
static bool report(const char *name, const char *found, const char *without_it, Packages packages) {
    print_row(name, found ?: format("missing, so %s", without_it));
    const char *package = find_program("dnf")      ? packages.dnf
                          : find_program("pacman") ? packages.pacman
                                                   : packages.apt;
    if (!found && package) TEXT_PRINT(&to_install, " %s", package);
    return found != NULL;
}

static const char *first_library(const char *names) {
    FOR_EACH_STRING (name, split(names, " "))
        if (dlopen(name, RTLD_LAZY)) return name;
    return NULL;
}

static bool report_compiler(void) {
    const char *cxx = find_cxx(NULL), *version = cxx ? answer_of(cxx, "--version") : "";
    const bool has_binutils =
        find_program("ld") && find_program("objcopy") && find_program("addr2line");
    const bool has_compiler = report(
        "compiler", cxx ? format("%s: %.*s", cxx, (int)strcspn(version, "\n"), version) : NULL,
        "nothing can be built", (Packages){"g++", "gcc-c++", "gcc"});
    return report("binutils", has_binutils ? find_program("ld") : NULL, "nothing can be built",
                  (Packages){"binutils", "binutils", "binutils"}) &&
           has_compiler;
}

static void report_gpu(void) {
    const char *nvcc = find_nvcc(NULL), *why_not = probe_why_not((GpuCode){0});
    const int version = nvcc ? cuda_version_of(nvcc) : 0;
    print_row(
        "CUDA toolkit",
        version >= OLDEST_CUDA ? format("%s: CUDA %d.%d", nvcc, version / 1000, version % 1000 / 10)
        : nvcc                 ? format("%s is not CUDA 12.0 or newer, so it is not used", nvcc)
        : equal(getenv("CUDACXX") ?: "", "none") ? "not used, because CUDACXX is none"
        : why_not
            ? "none. Only a GPU needs one"
            : "missing, so the GPU is not used. See https://developer.nvidia.com/cuda-downloads");
    print_row("GPU", why_not ? format("%s, so programs run on the emulator", why_not)
                             : format("%s, sm_%d", probe_gpu_name(), probe_compute_capability()));
}

static void report_window(void) {
    if (LADDER_HAS_WINDOW && window_lack())
        report("window", NULL, "pictures go to files",
               (Packages){"freeglut3-dev libgl1-mesa-dri", "freeglut mesa-dri-drivers",
                          "freeglut mesa"});
    else if (LADDER_HAS_WINDOW)
        print_row("window", window_why_not()
                                ? format("GLUT, but %s, so pictures go to files", window_why_not())
                                : "GLUT");
    else
        report("window", NULL,
               "pictures go to files. It was built without GLUT: install that, and build again",
               (Packages){"freeglut3-dev", "freeglut-devel", "freeglut"});
}

static void report_libraries(void) {
    const char *cccl = cccl_folder(find_nvcc(NULL), "cub/version.cuh");
    report("Thrust, CUB", is_file(format("%s/cub/version.cuh", cccl)) ? cccl : NULL,
           "programs that use them do not build",
           (Packages){"libthrust-dev libcub-dev libcu++-dev", NULL, NULL});
    report("CBLAS", first_library("libopenblas.so.0 libcblas.so.3 libblas.so.3 libgslcblas.so.0"),
           "the emulator has no cuBLAS", (Packages){"libopenblas0", "openblas-serial", "openblas"});
    report("bubblewrap", find_program("bwrap"), "answers are not isolated while they are marked",
           (Packages){"bubblewrap", "bubblewrap", "bubblewrap"});
    report("libarchive", LADDER_HAS_LIBARCHIVE ? "built in" : NULL,
           "a class's zip cannot be read. Install it, and build again",
           (Packages){"libarchive-dev", "libarchive-devel", "libarchive"});
    report("libunistring", first_library("libunistring.so.5 libunistring.so.2"),
           "a roster's names must be ASCII",
           (Packages){"libunistring-dev", "libunistring", "libunistring"});
    const char *lessons = contents_of(format("%s/share/cuda-ladder/lessons.txt", own_prefix()));
    report("Jansson, PCRE2", strstr(lessons, "jansson") ? "built in" : NULL,
           "--prompt and --text cannot use a model. Install them, and build again",
           (Packages){"libjansson-dev libpcre2-dev", "jansson-devel pcre2-devel", "jansson pcre2"});
    report("curl", find_program("curl"), "a model cannot be downloaded",
           (Packages){"curl", "curl", "curl"});
}

static int doctor(const List *words) {
    if (words->count == 1 && equal(words->items[0], "--device"))
        return puts(chooses_gpu() ? "gpu" : "cpu") < 0;
    if (words->count) refuse_with_help(&doctor_command);
    printf("CUDA Ladder %s, in %s\n\n", LADDER_VERSION, own_prefix());
    print_row("course", learners_course()
                            ?: format("none here. To start one: %s init course", typed_command()));
    const bool can_build = report_compiler();
    report_gpu();
    report_window();
    report_libraries();
    printf("\n%s\n", can_build ? "Everything that the seven examples need is here."
                               : "The examples cannot be built yet.");
    if (to_install.length)
        printf("To install what is missing: sudo %s%s\n",
               find_program("dnf")      ? "dnf install"
               : find_program("pacman") ? "pacman -S"
                                        : "apt install",
               to_install.bytes);
    return can_build ? EXIT_SUCCESS : EXIT_FAILURE;
}

const Command doctor_command = {"doctor", "[--device]",
                                "says what this machine has, and how to install what it lacks",
                                "  --device  prints only gpu or cpu: where a program would run\n\n"
                                "It exits with 1 if programs cannot be built. To work as if there "
                                "were no nvcc, set CUDACXX=none.\n",
                                doctor};
