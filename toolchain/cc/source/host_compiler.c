#include "host_compiler.h"

#include <unistd.h>

const char *working_folder(void) {
    const char *here = getcwd(scratch(4096), 4096);
    return here ? here : ".";
}

// If two branches end with the same call, the compiler may emit it once. A finding could then name
// the wrong line, or none.
static void add_against_merging(List *command, const Toolkit *toolkit) {
    if (toolkit->clang_version)
        LIST_ADD(command, "-mllvm", "-enable-tail-merge=false", "-mllvm",
                 "-simplifycfg-sink-common=false");
    else
        LIST_ADD(command, "-fno-crossjumping", "-fno-tree-tail-merge");
}

static bool changes_arithmetic(const char *flag) {
    return is_one_of(flag, "-Ofast -ffast-math -funsafe-math-optimizations -fassociative-math "
                           "-freciprocal-math -ffinite-math-only -fno-signed-zeros -fno-honor-nans "
                           "-fno-honor-infinities -fapprox-func -fsingle-precision-constant") ||
           starts_with(flag, "-ffp-") || starts_with(flag, "-mfpmath=") ||
           starts_with(flag, "-mrecip");
}

bool host_flags_change_arithmetic(const Request *request) {
    FOR_EACH_STRING (flag, request->host_flags)
        if (changes_arithmetic(flag)) return true;
    return false;
}

List host_compiler_command(const Program *program, Part part, const char *source) {
    const Request *request = &program->request;
    const Toolkit *toolkit = &program->toolkit;
    List command = LIST(toolkit->cxx, request->debugs_device ? "-O0" : request->optimisation);
    if (!ends_with(source, ".c")) LIST_ADD(&command, format("-std=gnu%s", request->standard + 1));

    // Findings read their lines from the debug data, where addr2line misreads DWARF 5. A call that
    // became a jump would have no line at all.
    LIST_ADD(&command, "-gdwarf-4", request->debug ? "-g" : "-g1", "-fno-optimize-sibling-calls");
    if (!request->debug) LIST_ADD(&command, format("-fdebug-prefix-map=%s=.", working_folder()));
    list_add_list(&command, &program->stage.debug_flags);

    // CUDA code reads floats as float4 freely. A large frame must hit a fiber's guard page.
    LIST_ADD(&command, "-fPIE", "-fno-semantic-interposition", "-fno-strict-aliasing",
             "-ffp-contract=off", "-fno-math-errno", "-fstack-clash-protection", "-pthread");
    // A lane may pass an unset variable to a shuffle that reads only another lane's. clang would
    // treat that call as undefined, and delete it.
    if (toolkit->clang_version >= 14)
        LIST_ADD(&command, "-Xclang",
                 toolkit->clang_version == 14 ? "-disable-noundef-analysis"
                                              : "-no-enable-noundef-analysis");
    if (toolkit->clang_version)
        LIST_ADD(&command, "-Qunused-arguments");
    else // -ftree-ter would give a load the line where its value is used
        LIST_ADD(&command, "-fno-gnu-unique", "-fno-tree-ter");
    // CUB names a member after the type that it stands for, which nvcc allows and gcc does not.
    if (!toolkit->clang_version && ends_with(source, ".cu") && program->needs.cccl)
        LIST_ADD(&command, "-fpermissive");
    if (!program->has[GPU_PART])
        LIST_ADD(&command, "-fsigned-char"); // on ARM too, as on most GPUs' hosts
    if (part == HOST_PART) add_against_merging(&command, toolkit);
    FOR_EACH_STRING (flag, request->host_flags)
        if (part == HOST_PART || !changes_arithmetic(flag)) LIST_ADD(&command, flag);
    if (ends_with(source, ".cu")) LIST_ADD(&command, "-frtti");
    LIST_ADD(&command, "-Wno-unknown-pragmas");    // such as nvcc's `unroll`
    LIST_ADD(&command, "-Wno-psabi");              // of a tensor map as a parameter
    LIST_ADD(&command, "-Wno-ignored-attributes"); // the rewriter gives templates aligned types
    if (request->strict) LIST_ADD(&command, "-Werror");
    if (part != HOST_PART) LIST_ADD(&command, "-w");
    return command;
}
