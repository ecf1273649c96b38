#include "editor.h"

// YAML reads a string in double quotes as C does.
static const char *as_items(const List *flags) {
    Text items = {0};
    FOR_EACH_STRING (flag, *flags)
        TEXT_PRINT(&items, "    - %s\n", as_c_string(flag));
    return items.bytes;
}

const char *editor_config(const Toolkit *toolkit) {
    // In a build folder these are links to the source, which is what a reader wants to open.
    const char *common = full_path(format("%s/common", toolkit->headers)),
               *emulator = full_path(format("%s/toolchain/emulator/include", toolkit->headers));
    if (!common || !emulator)
        fail(EXIT_NOT_BUILT, "%s is missing. Move bin/, lib/ and include/ together.",
             toolkit->headers);
    const List for_all = LIST("-D_GNU_SOURCE", format("-I%s", directory_of(common)),
                              format("-I%s", common), format("-isystem%s", emulator));
    const List for_cuda =
        LIST("-xcuda", "--cuda-host-only", "-nocudainc", "-nocudalib", "--cuda-path=/nonexistent",
             "-std=gnu++17", "-Xclang", "-fcuda-allow-variadic-functions", "-include",
             format("%s/emu/editor.h", emulator));
    return format(
        "# From ladder-cc --editor-config. Remove this line to keep changes of your own.\n"
        "CompileFlags:\n  Add:\n%s---\n"
        "If:\n  PathMatch: .*\\.cuh?\nCompileFlags:\n  Compiler: clang++\n"
        "  Remove: [-forward-unknown*, --generate-code*, -gencode*, -arch*, -rdc*, --expt-*,\n"
        "           --extended-lambda, --use_fast_math, -lineinfo, -Xcompiler=*, -G]\n"
        "  Add:\n%s",
        as_items(&for_all), as_items(&for_cuda));
}
