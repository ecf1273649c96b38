#include "toolkit.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/choice.h"
#include "common/base/console.h"
#include "toolchain/support/installation.h"
#include "toolchain/support/process.h"

static void find_our_files(Toolkit *toolkit) {
    const char *prefix = own_prefix();
    toolkit->headers = format("%s/include/cuda-ladder", prefix);
    toolkit->library = format("%s/lib/libladder.a", prefix);
    toolkit->emulator_library = format("%s/lib/libladder_emulator.a", prefix);
    toolkit->launcher_library = format("%s/lib/libladder_launcher.a", prefix);
    toolkit->runtime_library = format("%s/lib/libladder_runtime.so", prefix);
    if (access(toolkit->library, R_OK) != 0)
        fail(EXIT_NOT_BUILT, "%s is missing. Move bin/, lib/ and include/ together.",
             toolkit->library);
}

// nvcc says where it really is. The one that was found may be a script that calls it.
const char *toolkit_cuda_libraries(const Toolkit *toolkit) {
    List command = {0};
    LIST_ADD(&command, toolkit->nvcc, "--dryrun", "-E", "nothing.cu");
    const char *steps = process_output(&command, STDERR_FILENO);
    const char *here = steps ? strstr(steps, "_HERE_=") : NULL;
    if (!here) return NULL;
    here += strlen("_HERE_=");
    const char *root = directory_of(format("%.*s", (int)strcspn(here, "\n"), here));
    static const char *const folders[] = {"lib64", "lib", "targets/x86_64-linux/lib",
                                          "targets/sbsa-linux/lib"};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (access(format("%s/%s/libcudart_static.a", root, folders[i]), R_OK) == 0)
            return format("%s/%s", root, folders[i]);
    return NULL; // the linker's own folders, as with Debian's toolkit
}

// `kind` is "sm" for machine code, or "compute" for PTX.
static void add_code(Toolkit *toolkit, const char *kind, const char *number) {
    if (toolkit->uses_hopper && equal(kind, "sm") && equal(number, "90")) number = "90a";
    const bool shares =
        toolkit->shares_ptx && strtol(number, NULL, 10) > 80 && !ends_with(number, "a");
    if (shares && equal(kind, "compute")) number = "80";
    const char *flag =
        format("-gencode=arch=compute_%s,code=%s_%s", shares ? "80" : number, kind, number);
    if (list_has(&toolkit->gencode_flags, flag)) return;
    LIST_ADD(&toolkit->gencode_flags, flag);
    text_add_string(&toolkit->gpu_code,
                    format("%s%s_%s", toolkit->gpu_code.length ? " " : "", kind, number));
}

void toolkit_use_codes(Toolkit *toolkit, const char *list) {
    List codes = {0};
    list_add_words(&codes, list, " _");
    toolkit->gencode_flags = (List){0};
    toolkit->gpu_code = (Text){0};
    for (size_t i = 0; i + 1 < codes.count; i += 2)
        add_code(toolkit, codes.items[i], codes.items[i + 1]);
}

bool toolkit_drop_guesses_below(Toolkit *toolkit, int number) {
    List codes = {0};
    Text kept = {0};
    if (!toolkit->has_guessed) return false;
    list_add_words(&codes, toolkit->gpu_code.bytes, " ");
    text_add_string(&kept, number % 10 ? format("sm_%d", number) : "");
    bool has_dropped = false;
    for (size_t i = 0; i < codes.count; i++) {
        const bool is_older = strtol(strchr(codes.items[i], '_') + 1, NULL, 10) < number;
        if (!is_older) text_add_string(&kept, format(" %s", codes.items[i]));
        has_dropped |= is_older;
    }
    if (has_dropped) toolkit_use_codes(toolkit, kept.bytes);
    return has_dropped;
}

// The numbers that nvcc knows, or only the first of each generation. The newest also gets PTX.
static void add_known_codes(Toolkit *toolkit, const List *known, bool majors_only) {
    long oldest = LONG_MAX, newest = 0;
    for (size_t i = 0; i < known->count; i++) {
        const long number = strtol(known->items[i], NULL, 10);
        if (number < oldest) oldest = number;
    }
    for (size_t i = 0; i < known->count; i++) {
        const long number = strtol(known->items[i], NULL, 10);
        if (majors_only && number % 10 != 0 && number != oldest) continue;
        add_code(toolkit, "sm", known->items[i]);
        if (number > newest) newest = number;
    }
    add_code(toolkit, "compute", format("%ld", newest));
}

// A GPU that is newer than the toolkit runs the newest PTX that the toolkit can make.
static const char *native_architecture(const List *known) {
    const long present = probe_compute_capability();
    long nearest = 0;
    for (size_t i = 0; i < known->count; i++) {
        const long number = strtol(known->items[i], NULL, 10);
        if (number <= present && number > nearest) nearest = number;
    }
    return nearest ? format("%s%ld", nearest == present ? "" : "compute_", nearest) : "all-major";
}

// Takes nvcc's spellings (sm_80, compute_80) and CMake's (80, 80-real, 80-virtual).
static void add_architecture(Toolkit *toolkit, const List *known, const char *wanted) {
    if (equal(wanted, "native")) {
        wanted = native_architecture(known);
    }
    if (equal(wanted, "all") || equal(wanted, "all-major")) {
        add_known_codes(toolkit, known, equal(wanted, "all-major"));
        return;
    }
    const char *digits = wanted + strcspn(wanted, "0123456789");
    const char *number = format("%.*s", (int)strspn(digits, "0123456789af"), digits);
    if (!list_has(known, format("%ld", strtol(number, NULL, 10)))) {
        Text names = {0};
        for (size_t i = 0; i < known->count; i++)
            text_add_string(&names, format("sm_%s, ", known->items[i]));
        fail(EXIT_USAGE, "-arch: this nvcc cannot build for '%s'; give %snative, all or all-major",
             wanted, names.bytes ? names.bytes : "");
    }
    if (!starts_with(wanted, "compute_") && !ends_with(wanted, "-virtual"))
        add_code(toolkit, "sm", number);
    if (!ends_with(wanted, "-real")) add_code(toolkit, "compute", number);
}

// An old Makefile names GPUs that this nvcc has dropped.
static List without_unknown(const List *wanted, const List *known) {
    List kept = {0};
    for (size_t i = 0; i < wanted->count; i++) {
        const char *digits = wanted->items[i] + strcspn(wanted->items[i], "0123456789");
        if (!*digits || list_has(known, format("%ld", strtol(digits, NULL, 10))))
            LIST_ADD(&kept, wanted->items[i]);
    }
    if (kept.count == 0 && wanted->count)
        fprintf(stderr,
                "ladder-cc: note: this nvcc cannot build for %s, so it builds for today's GPUs.\n",
                wanted->items[0]);
    return kept;
}

static void choose_architectures(Toolkit *toolkit, const Request *request) {
    List known = {0};
    list_add_words(&known, answer_of(toolkit->nvcc, "--list-gpu-arch"), "compute_\n");
    List wanted = request->stands_in ? without_unknown(&request->architectures, &known)
                                     : request->architectures;
    const char *from_environment = getenv("CUDAARCHS");
    if (wanted.count == 0 && from_environment) list_add_words(&wanted, from_environment, ",; ");
    toolkit->has_guessed = wanted.count == 0 && !probe_compute_capability();
    toolkit->shares_ptx = request->shares_ptx && toolkit->has_guessed;
    if (wanted.count == 0) LIST_ADD(&wanted, "native");
    for (size_t i = 0; i < wanted.count; i++)
        add_architecture(toolkit, &known, wanted.items[i]);
    if (toolkit->shares_ptx) toolkit_drop_guesses_below(toolkit, 75); // as CUDA 13 has
}

// A shared library has no launcher, so it holds one build, which is chosen now.
static bool library_is_for_gpu(const Request *request) {
    if (request->builds.count) return list_has(&request->builds, "gpu");
    const Choice choice = choice_make((AvailableBuilds){.has = {true, true, true}}, (Wish){0});
    if (choice.build == BUILD_GPU || choice.refusal == EXIT_NO_GPU) return true;
    fputs("ladder-cc: note: this library is for the emulator. For a GPU, add --builds gpu.\n",
          stderr);
    return false;
}

Toolkit toolkit_find(const Request *request) {
    Toolkit toolkit = {0};
    find_our_files(&toolkit);
    toolkit.cxx = find_cxx(request->cxx);
    if (!toolkit.cxx) fail(EXIT_NOT_BUILT, "there is no C++ compiler. Install g++ or clang++.");
    const char *clang = strstr(answer_of(toolkit.cxx, "--version"), "clang version ");
    if (clang) toolkit.clang_version = (int)strtol(clang + strlen("clang version "), NULL, 10);

    if (request->builds.count && !list_has(&request->builds, "gpu")) return toolkit;
    const char *nvcc = find_nvcc(request->nvcc);
    if (nvcc) toolkit.cuda_version = cuda_version_of(nvcc);
    if (toolkit.cuda_version < OLDEST_CUDA) {
        if (request->builds.count)
            fail(EXIT_NOT_BUILT, "--builds gpu needs nvcc, from CUDA 12.0 or newer");
        if (nvcc)
            fprintf(
                stderr,
                "ladder-cc: %s is not CUDA 12.0 or newer, so this builds for the emulator alone.\n",
                nvcc);
        return toolkit;
    }
    if (request->is_shared && request->goal == GOAL_PROGRAM && !library_is_for_gpu(request))
        return toolkit;
    toolkit.nvcc = nvcc;
    if (request->goal != GOAL_NVCCS_OWN) choose_architectures(&toolkit, request);
    return toolkit;
}
