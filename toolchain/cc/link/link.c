#include "link.h"

#include <string.h>

#include "localise.h"
#include "toolchain/support/files.h"
#include "toolchain/support/installation.h"
#include "toolchain/support/process.h"

// What the units add up to.
typedef struct Facts {
    const char *gpu_code;
    Text registers;
    bool is_relocatable, uses_openmp;
} Facts;

// A build needs its part of every unit.
static Facts survey(Program *program) {
    Facts facts = {.gpu_code = "",
                   .uses_openmp = list_has(&program->request.host_flags, "-fopenmp"),
                   .registers = text_from("")};
    FOR_EACH (unit, program->units) {
        program->has[GPU_PART] &= unit->objects[GPU_PART] != NULL;
        program->has[HOST_PART] &= unit->objects[HOST_PART] != NULL;
        if (unit->gpu_code && *unit->gpu_code) facts.gpu_code = unit->gpu_code;
        if (unit->registers) text_add_string(&facts.registers, unit->registers);
        facts.is_relocatable |= unit->is_relocatable;
        facts.uses_openmp |= unit->uses_openmp;
    }
    if (!program->has[GPU_PART] && !program->has[HOST_PART])
        fail(EXIT_NOT_BUILT, "some of these objects are for the GPU alone, and some for the "
                             "emulator alone. Compile them all again.");
    return facts;
}

static const char *manifest_source(const Program *program, const Facts *facts) {
    const bool gpu = program->has[GPU_PART], cpu = program->has[HOST_PART];
    const List *builds = &program->request.builds;
    return format("#include <toolchain/launcher/launcher.h>\n%s%s"
                  "static const Manifest manifest = {{%s, %s, %s}, {%d, \"%s\"}, %s};\n"
                  "int main(int argc, char **argv) { launcher_start(&manifest, argc, argv); }\n",
                  gpu ? "DECLARE_BUILD(gpu);\n" : "", cpu ? "DECLARE_BUILD(cpu);\n" : "",
                  gpu ? "BUILD(gpu)" : "{0}",
                  cpu && (!builds->count || list_has(builds, "cpu")) ? "BUILD(cpu)" : "{0}",
                  cpu && program->has[INSTRUMENTED_PART] ? "BUILD(cpu)" : "{0}",
                  program->toolkit.cuda_version, gpu ? facts->gpu_code : "",
                  as_c_string(facts->registers.bytes));
}

// The books' build lines name libraries that we bring ourselves, or do without.
static bool is_ours_to_provide(const Program *program, const char *flag) {
    if (equal(flag, "-lglut") || equal(flag, "-lGL") || equal(flag, "-lGLU"))
        return !program->needs.opengl && program->units.count == program->stage.sources.count;
    if (starts_with(flag, "-lcudart")) return true;
    return !program->has[GPU_PART] &&
           is_one_of(flag,
                     "-lcuda -lcudadevrt -lcublas -lcublasLt -lcurand -lnvToolsExt -lnvidia-ml");
}

static void add_libraries(List *command, const Program *program, const Facts *facts) {
    const Request *request = &program->request;
    const bool gpu = program->has[GPU_PART];
    const char *folder = gpu ? toolkit_cuda_libraries(&program->toolkit) : NULL;
    if (folder)
        LIST_ADD(command, format("-L%s", folder), format("-L%s/stubs", folder), "-Xlinker",
                 format("-rpath=%s", folder));
    LIST_ADD(command, "-Wl,--as-needed");
    FOR_EACH_STRING (flag, request->link_flags)
        if (!is_ours_to_provide(program, flag)) LIST_ADD(command, flag);
    LIST_ADD(command, program->toolkit.library);
    if (gpu && facts->is_relocatable) LIST_ADD(command, "-lcudadevrt");
    if (gpu) LIST_ADD(command, "-lcudart_static", "-lrt");
    if (facts->uses_openmp) LIST_ADD(command, "-fopenmp");
    FOR_EACH_STRING (name, split(program->needs.opengl ? "glut GLU GL X11" : "", " "))
        if (can_link_with(program->toolkit.cxx, format("lib%s.so", name)))
            LIST_ADD(command, format("-l%s", name));
    // A wheel brings the libraries that ours needs.
    if (is_folder(format("%s/lib/bundled", own_prefix())))
        LIST_ADD(command, format("-L%s/lib/bundled", own_prefix()), "-Xlinker",
                 format("-rpath=%s/lib/bundled", own_prefix()));
    list_add_words(command, LADDER_LINK_FLAGS, " ");
}

// ---- With the emulator as a shared library, so that all in a process have one device

static bool is_for_shared_runtime(const char *library) {
    Text file = {0};
    return text_read(&file, library, (size_t)1 << 26) && starts_with(file.bytes, "\177ELF") &&
           memmem(file.bytes, file.length, "libladder_runtime.so", strlen("libladder_runtime.so"));
}

static bool links_with_shared_runtime(const List *flags) {
    FOR_EACH_STRING (flag, *flags) {
        if (*flag != '-' && is_for_shared_runtime(flag)) return true;
        for (size_t f = 0; starts_with(flag, "-l") && f < flags->count; f++)
            if (starts_with(flags->items[f], "-L") &&
                is_for_shared_runtime(format("%s/lib%s.so", flags->items[f] + 2, flag + 2)))
                return true;
    }
    return false;
}

static bool needs_shared_runtime(const Program *program) {
    const bool may_load_one =
        !program->has[GPU_PART] && program->needs.loads_libraries && !program->needs.is_lesson;
    return program->has[HOST_PART] && !program->request.object_only &&
           (program->request.is_shared || may_load_one ||
            links_with_shared_runtime(&program->request.link_flags));
}

// With no launcher, it holds one build.
static bool link_one_build(Program *program, const Facts *facts, const char *output) {
    List objects = {0};
    if (needs_shared_runtime(program)) {
        program->has[GPU_PART] = false;
        objects = localise_for_shared_runtime(program);
        if (objects.count) LIST_ADD(&objects, program->toolkit.runtime_library);
    } else {
        objects = localise_for_gpu_library(program);
    }
    List link = LIST(program->toolkit.cxx, program->request.is_shared ? "-shared" : "-pthread",
                     "-o", output);
    list_add_list(&link, &objects);
    add_libraries(&link, program, facts);
    return objects.count && process_run(&link);
}

// ---- With the launcher

static bool has_main(const char *localised) {
    const char *undefined = undefined_symbols_of(localised);
    return undefined && !strstr(undefined, " main_of_the_program\n");
}

void link_program(Program *program, const char *output) {
    const Facts facts = survey(program);
    if (facts.is_relocatable && *facts.gpu_code)
        toolkit_use_codes(&program->toolkit, facts.gpu_code);
    if (program->request.is_shared || needs_shared_runtime(program)) {
        if (link_one_build(program, &facts, output)) return;
        fail(EXIT_NOT_BUILT, "the link failed: %s",
             program->request.is_shared
                 ? "was each object compiled with -Xcompiler -fPIC, and is each library there?"
                 : "is a source file or a library missing from the command?");
    }
    const char *source = workspace_file("manifest.c"), *object = workspace_file("manifest.o"),
               *localised = NULL;
    List link = {0};
    write_file(source, manifest_source(program, &facts));
    const List compile =
        LIST(program->toolkit.cxx, "-fPIE", format("-I%s", program->toolkit.headers), "-x", "c",
             "-c", source, "-o", object);

    if (program->request.object_only)
        LIST_ADD(&link, "ld", "-r");
    else
        LIST_ADD(&link, program->toolkit.cxx);
    LIST_ADD(&link, "-o", output, object);
    bool succeeded = process_run(&compile);
    for (Part part = GPU_PART; succeeded && part <= HOST_PART; part++) {
        if (!program->has[part]) continue;
        succeeded = (localised = part == GPU_PART ? localise_for_gpu(program)
                                                  : localise_for_emulator(program)) != NULL;
        LIST_ADD(&link, localised);
    }
    LIST_ADD(&link, program->toolkit.launcher_library);
    if (!program->request.object_only) add_libraries(&link, program, &facts);
    if (succeeded && process_run(&link)) return;
    enum { PROGRAM_MB = 16 }; // the linker has removed what it could not finish
    check_room(workspace_file(""), PROGRAM_MB);
    check_room(directory_of(output), PROGRAM_MB);
    fail(EXIT_NOT_BUILT, "the link failed: %s",
         !localised || has_main(localised)
             ? "is a source file or a library missing from the command?"
             : "none of these sources has a main function");
}
