#include "localise.h"

#include <stdint.h>
#include <string.h>
#include <unistd.h>

#include "toolchain/cc/compile/for_gpu.h"
#include "toolchain/emulator/include/emu/checked_maths.h"
#include "toolchain/support/files.h"
#include "toolchain/support/installation.h"
#include "toolchain/support/process.h"

// Pairs of a function that the program calls, and ours that it gets. See launcher/unread_errors.c.
static const char watched_calls[] =
    "exit=ladder_exit cudaDeviceReset=ladder_device_reset cudaGetErrorString=ladder_error_string "
    "cudaGetErrorName=ladder_error_name cudaPeekAtLastError=ladder_peek_at_last_error";

// See emulator/runtime/host_calls.c. The mangled names are new, delete, two streams' and two
// clocks'.
static const char library_calls[] =
    "malloc=emu_malloc calloc=emu_calloc realloc=emu_realloc free=emu_free _Znwm=emu_new "
    "_Znam=emu_new_array "
    "_ZdlPv=emu_delete _ZdaPv=emu_delete_array _ZdlPvm=emu_delete_sized "
    "_ZdaPvm=emu_delete_array_sized "
    "fwrite=emu_fwrite fread=emu_fread write=emu_write read=emu_read "
    "_ZNSo5writeEPKcl=emu_stream_write "
    "_ZNSi4readEPcl=emu_stream_read clock_gettime=emu_clock_gettime gettimeofday=emu_gettimeofday "
    "clock=emu_clock "
    "omp_get_wtime=emu_omp_get_wtime _ZNSt6chrono3_V212steady_clock3nowEv=emu_steady_clock "
    "_ZNSt6chrono3_V212system_clock3nowEv=emu_system_clock";

// See access_hooks.c and maths_hooks.c, in emulator/device/instrumentation/.
#define CHECKED(name) " " #name "=emu_checked_" #name " " #name "f=emu_checked_" #name "f"
static const char instrumented_calls[] =
    "memcpy=emu_checked_memcpy memmove=emu_checked_memmove "
    "memset=emu_checked_memset" EMU_CHECKED_MATHS(CHECKED, CHECKED);

// Members of one archive go back into one, so that the linker takes only those that are needed.
static bool add_objects(List *objects, const Program *program, Part part) {
    FOR_EACH (unit, program->units)
        if (!unit->archive && unit->objects[part]) LIST_ADD(objects, unit->objects[part]);
    List archive = LIST("ar", "qcs", workspace_file(format("%s.a", part_names[part])));
    FOR_EACH (unit, program->units)
        if (unit->archive && unit->objects[part]) LIST_ADD(&archive, unit->objects[part]);
    if (archive.count == 3) return true;
    LIST_ADD(objects, archive.items[2]);
    return process_run(&archive);
}

static const char *join(const char *name, const List *inputs, const char *sections) {
    const char *joined = workspace_file(format("%s.o", name)),
               *script = workspace_file(format("%s.ld", name));
    write_file(script, format("SECTIONS { %s }\n", sections));
    List command = LIST("ld", "-r", "--force-group-allocation", "-d", "-T", script, "-o", joined);
    list_add_list(&command, inputs);
    return process_run(&command) ? joined : NULL;
}

// Without a target, nm first loads every linker plugin, and LLVM's makes it eight times as slow.
static List nm_command(const char *object) {
    return LIST("nm", "--target=elf64-little", object);
}

const char *undefined_symbols_of(const char *object) {
    List command = nm_command(object);
    LIST_ADD(&command, "--undefined-only");
    return process_output(&command, STDOUT_FILENO);
}

// A function that the program defines for itself keeps its name.
static bool redirect_calls(const char *object, const char *calls, const char *extra) {
    const char *undefined = undefined_symbols_of(object);
    const List pairs = split(calls, " ");
    List command = LIST("objcopy", extra, object);
    for (size_t i = 0; undefined && i < pairs.count; i++)
        if (strstr(undefined, format(" %.*s\n", (int)strcspn(pairs.items[i], "="), pairs.items[i])))
            LIST_ADD(&command, "--redefine-sym", pairs.items[i]);
    return undefined && process_run(&command);
}

// Debian's toolkit has it among the system's libraries, where the compiler finds it.
static const char *device_runtime_library(const Program *program) {
    const char *folder = toolkit_cuda_libraries(&program->toolkit);
    if (folder) return format("%s/libcudadevrt.a", folder);
    return up_to(answer_of(program->toolkit.cxx, "-print-file-name=libcudadevrt.a"), "\n");
}

static const char *join_host_code(const Program *program, Part part, List objects,
                                  const char *calls, const char *main_name) {
    const bool has_device_link = objects.count > 0;
    LIST_ADD(&objects, "-u", "main");
    if (!add_objects(&objects, program, part)) return NULL;
    // For dynamic parallelism. It needs a symbol of the device link's, which is about to be hidden.
    if (has_device_link) LIST_ADD(&objects, device_runtime_library(program));
    const char *joined = join(part_names[part], &objects, "");
    return joined && redirect_calls(joined, calls, format("--redefine-sym=main=%s", main_name))
               ? joined
               : NULL;
}

// A device pass keeps its kernels to itself, and registers them from constructors of priority 101.
// Its other constructors are the host code's, and must not run twice.
static bool add_device_pass(List *inputs, const Program *program, Part part, const Text *host) {
    List objects = {0};
    bool any = false;
    FOR_EACH (unit, program->units) {
        const char *mark = format("emu_unit_%s", unit->identity);
        if (unit->is_plain ||
            (host && unit->archive && !memmem(host->bytes, host->length, mark, strlen(mark))))
            continue;
        any |= unit->objects[part] != NULL;
        if (unit->objects[part]) LIST_ADD(&objects, unit->objects[part]);
    }
    if (!any) return true;
    const char *joined = join(part_names[part], &objects,
                              ".init_array.00101 0 : { *(.init_array.00101 .init_array.101) } "
                              "/DISCARD/ : { *(.init_array* .fini_array*) }");
    if (!joined || !redirect_calls(joined,
                                   format("%s %s", library_calls,
                                          part == INSTRUMENTED_PART ? instrumented_calls : ""),
                                   "--keep-global-symbol=none"))
        return false;
    LIST_ADD(inputs, joined);
    return true;
}

// gcc gives a static of an inline function a "unique" symbol, which objcopy cannot hide. So each
// build gets its own name for it.
static const char *unique_symbols_renamed(const char *object, const char *build) {
    List list = nm_command(object);
    LIST_ADD(&list, "--portability", "--extern-only", "--defined-only");
    const List lines = split(process_output(&list, STDOUT_FILENO) ?: "", "\n");
    Text renamings = text_from("");
    FOR_EACH_STRING (line, lines) {
        const char *symbol = up_to(line, " ");
        if (starts_with(line + strlen(symbol), " u "))
            TEXT_PRINT(&renamings, "%s %s.%s\n", symbol, symbol, build);
    }
    write_file(workspace_file("renamings"), renamings.bytes);
    return format("--redefine-syms=%s", workspace_file("renamings"));
}

static const char *localise(const Program *program, const char *name, List inputs) {
    // Nothing refers to a listener, so the linker has to be told to take all of the emulator.
    if (!equal(name, "gpu"))
        LIST_ADD(&inputs, "--whole-archive", program->toolkit.emulator_library,
                 "--no-whole-archive");
    LIST_ADD(&inputs, "-u", "ladder_enter", "--start-group", program->toolkit.launcher_library,
             program->toolkit.library, "--end-group");
    const char *localised = join(
        format("localised-%s", name), &inputs,
        format(
            "ladder_constructors_%s 0 : { *(SORT_BY_INIT_PRIORITY(.init_array.*)) *(.init_array) }",
            name));
    if (!localised) return NULL;
    List hide = LIST("objcopy", unique_symbols_renamed(localised, name), localised);
    // What the launcher needs of a build. See launcher/launcher.h.
    FOR_EACH_STRING (symbol, LIST("ladder_enter", "ladder_prepare", "ladder_takes_options"))
        LIST_ADD(&hide, format("--redefine-sym=%s=%s_%s", symbol, symbol, name),
                 format("--keep-global-symbol=%s_%s", symbol, name));
    return process_run(&hide) ? localised : NULL;
}

static const char *join_for_gpu(const Program *program, const char *calls, const char *main_name) {
    List relocatable = {0}, extra = {0};
    FOR_EACH (unit, program->units)
        if (unit->is_relocatable) LIST_ADD(&relocatable, unit->objects[GPU_PART]);
    if (relocatable.count) {
        if (!gpu_link_device_code(program, &relocatable)) return NULL;
        LIST_ADD(&extra, relocatable.items[relocatable.count - 1]);
    }
    return join_host_code(program, GPU_PART, extra, calls, main_name);
}

List localise_for_gpu_library(const Program *program) {
    return LIST(join_for_gpu(program, "", "main"));
}

const char *localise_for_gpu(const Program *program) {
    const char *joined = join_for_gpu(program, watched_calls, "main_of_the_program");
    return joined ? localise(program, "gpu", LIST(joined)) : NULL;
}

// A program's own `send` or `strlen` must not become the emulator's too.
static const char *hide_programs_symbols(const List *parts) {
    const char *joined = join("program", parts, "");
    const List hide = LIST("objcopy", "--wildcard", "--keep-global-symbol=main_of_the_program",
                           "--keep-global-symbol=emu_*", joined);
    return joined && process_run(&hide) ? joined : NULL;
}

// The host's code, and then each device pass. Empty if that fails.
static List join_each_pass(const Program *program, const char *calls, const char *main_name) {
    const char *joined = join_host_code(program, HOST_PART, (List){0}, calls, main_name);
    Text host = {0};
    List passes = {0};
    if (!joined || !text_read(&host, joined, SIZE_MAX)) return passes;
    LIST_ADD(&passes, joined);
    for (Part part = FAST_PART; part < PARTS; part++)
        if (program->has[part] && !add_device_pass(&passes, program, part, &host)) return (List){0};
    return passes;
}

const char *localise_for_emulator(const Program *program) {
    const List passes = join_each_pass(program, format("%s %s", watched_calls, library_calls),
                                       "main_of_the_program");
    List whole = {0};
    if (passes.count) LIST_ADD(&whole, hide_programs_symbols(&passes));
    return whole.count ? localise(program, "cpu", whole) : NULL;
}

List localise_for_shared_runtime(const Program *program) {
    return join_each_pass(program, library_calls, "main");
}

// As with nvcc, separately compiled device code is left to -dlink. Referring to a symbol of that
// step's object takes it out of an archive.
const char *localise_for_any_linker(const Program *program) {
    const Unit *unit = program->units.items;
    const char *host = workspace_file("redirected.o");
    copy_file(unit->objects[HOST_PART], host);
    if (!redirect_calls(host, library_calls, "--preserve-dates")) return NULL;
    List inputs = LIST("ld", "-r", "-o", workspace_file("ordinary.o"), host);
    const bool needs_link = unit->is_relocatable && unit->objects[INSTRUMENTED_PART];
    if (needs_link) LIST_ADD(&inputs, format("--undefined=emu_device_link_%s", unit->identity));
    for (Part part = FAST_PART; part < PARTS && !needs_link; part++)
        if (!add_device_pass(&inputs, program, part, NULL)) return NULL;
    return process_run(&inputs) ? inputs.items[3] : NULL;
}

const char *localise_device_link(const Program *program) {
    const char *source = workspace_file("marks.s"), *marks = workspace_file("marks.o");
    Program relocatable = {0};
    Text assembly = text_from(".section .note.GNU-stack, \"\"\n.section .rodata\n");
    FOR_EACH (unit, program->units) {
        if (!unit->is_relocatable) continue;
        *APPEND(relocatable.units) = *unit;
        const char *mark = format("emu_device_link_%s", unit->identity);
        if (!strstr(assembly.bytes, mark))
            TEXT_PRINT(&assembly, ".weak %s\n%s: .byte 0\n", mark, mark);
        else // CMake names an archive twice if libraries need each other
            relocatable.units.count--;
    }
    write_file(source, assembly.bytes);
    const List assemble = LIST(program->toolkit.cxx, "-c", source, "-o", marks);
    List inputs = LIST(marks);
    for (Part part = FAST_PART; part < PARTS; part++)
        if (!add_device_pass(&inputs, &relocatable, part, NULL)) return NULL;
    return process_run(&assemble) ? join("device-link", &inputs, "") : NULL;
}
