#include "toolkit.h"

#include <limits.h>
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
    const List command = LIST(toolkit->nvcc, "--dryrun", "-E", "nothing.cu");
    const char *steps = process_output(&command, STDERR_FILENO);
    const char *here = steps ? strstr(steps, "_HERE_=") : NULL;
    if (!here) return NULL;
    here += strlen("_HERE_=");
    const char *root = directory_of(up_to(here, "\n"));
    FOR_EACH_STRING (folder,
                     LIST("lib64", "lib", "targets/x86_64-linux/lib", "targets/sbsa-linux/lib"))
        if (access(format("%s/%s/libcudart_static.a", root, folder), R_OK) == 0)
            return format("%s/%s", root, folder);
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
    TEXT_PRINT(&toolkit->gpu_code, "%s%s_%s", toolkit->gpu_code.length ? " " : "", kind, number);
}

void toolkit_use_codes(Toolkit *toolkit, const char *list) {
    const List codes = split(list, " _");
    toolkit->gencode_flags = (List){0};
    toolkit->gpu_code = (Text){0};
    for (size_t i = 0; i + 1 < codes.count; i += 2)
        add_code(toolkit, codes.items[i], codes.items[i + 1]);
}

bool toolkit_drop_guesses_below(Toolkit *toolkit, int number) {
    if (!toolkit->has_guessed) return false;
    const List codes = split(toolkit->gpu_code.bytes, " ");
    Text kept = text_from(number % 10 ? format("sm_%d", number) : "");
    bool has_dropped = false;
    FOR_EACH_STRING (code, codes) {
        const bool is_older = strtol(strchr(code, '_') + 1, NULL, 10) < number;
        if (!is_older) TEXT_PRINT(&kept, " %s", code);
        has_dropped |= is_older;
    }
    if (has_dropped) toolkit_use_codes(toolkit, kept.bytes);
    return has_dropped;
}

// The numbers that nvcc knows, or only the first of each generation. The newest also gets PTX.
static void add_known_codes(Toolkit *toolkit, const List *known, bool majors_only) {
    long oldest = LONG_MAX, newest = 0;
    FOR_EACH_STRING (name, *known) {
        const long number = strtol(name, NULL, 10);
        if (number < oldest) oldest = number;
    }
    FOR_EACH_STRING (name, *known) {
        const long number = strtol(name, NULL, 10);
        if (majors_only && number % 10 != 0 && number != oldest) continue;
        add_code(toolkit, "sm", name);
        if (number > newest) newest = number;
    }
    add_code(toolkit, "compute", format("%ld", newest));
}

// A GPU that is newer than the toolkit runs the newest PTX that the toolkit can make.
static const char *native_architecture(const List *known) {
    const long present = probe_compute_capability();
    long nearest = 0;
    FOR_EACH_STRING (name, *known) {
        const long number = strtol(name, NULL, 10);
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
        FOR_EACH_STRING (name, *known)
            TEXT_PRINT(&names, "sm_%s, ", name);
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
    FOR_EACH_STRING (name, *wanted) {
        const char *digits = name + strcspn(name, "0123456789");
        if (!*digits || list_has(known, format("%ld", strtol(digits, NULL, 10))))
            LIST_ADD(&kept, name);
    }
    if (kept.count == 0 && wanted->count)
        say("note: this nvcc cannot build for %s, so it builds for today's GPUs.",
            wanted->items[0]);
    return kept;
}

static void choose_architectures(Toolkit *toolkit, const Request *request) {
    List known = split(answer_of(toolkit->nvcc, "--list-gpu-arch"), "compute_\n");
    List wanted = request->stands_in ? without_unknown(&request->architectures, &known)
                                     : request->architectures;
    const char *from_environment = getenv("CUDAARCHS");
    if (wanted.count == 0 && from_environment) list_add_words(&wanted, from_environment, ",; ");
    toolkit->has_guessed = wanted.count == 0 && !probe_compute_capability();
    toolkit->shares_ptx = request->shares_ptx && toolkit->has_guessed;
    if (wanted.count == 0) LIST_ADD(&wanted, "native");
    FOR_EACH_STRING (name, wanted)
        add_architecture(toolkit, &known, name);
    if (toolkit->shares_ptx) toolkit_drop_guesses_below(toolkit, 75); // as CUDA 13 has
}

// A shared library has no launcher, so it holds one build, which is chosen now.
static bool library_is_for_gpu(const Request *request) {
    if (request->builds.count) return list_has(&request->builds, "gpu");
    const Choice choice = choice_make((AvailableBuilds){.has = {true, true, true}}, (Wish){0});
    if (choice.build == BUILD_GPU || choice.refusal == EXIT_NO_GPU) return true;
    say("note: this library is for the emulator. For a GPU, add --builds gpu.");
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
        if (nvcc) say("%s is not CUDA 12.0 or newer, so this builds for the emulator alone.", nvcc);
        return toolkit;
    }
    if (request->is_shared && request->goal == GOAL_PROGRAM && !library_is_for_gpu(request))
        return toolkit;
    toolkit.nvcc = nvcc;
    if (request->goal != GOAL_NVCCS_OWN) choose_architectures(&toolkit, request);
    return toolkit;
}
