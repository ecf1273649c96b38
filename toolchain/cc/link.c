#include "link.h"

#include <string.h>

#include "process.h"

static const char *manifest_source(const Program *program, const bool built[BUILD_KINDS]) {
    Text declarations = {0}, entries = {0};
    for (BuildKind kind = 0; kind < BUILD_KINDS; kind++) {
        const char *name = build_names[kind];
        text_add_string(&declarations, built[kind] ? format("DECLARE_BUILD(%s);\n", name) : "");
        text_add_string(&entries, built[kind] ? format("BUILD(%s), ", name) : "{0}, ");
    }
    const Toolkit *toolkit = &program->toolkit;
    return format("#include <toolchain/launcher/launcher.h>\n%s"
                  "static const Manifest manifest = {{%s}, {%d, \"%s\"}};\n"
                  "int main(int argc, char **argv) { launcher_start(&manifest, argc, argv); }\n",
                  declarations.bytes, entries.bytes, toolkit->cuda_version,
                  built[BUILD_GPU] ? toolkit->gpu_code.bytes : "");
}

// The books' build lines name libraries that we bring ourselves, or do without.
static bool is_ours_to_provide(const Program *program, const char *flag, bool has_gpu_build) {
    if (equal(flag, "-lglut") || equal(flag, "-lGL") || equal(flag, "-lGLU"))
        return !strstr(program->stage.all_text.bytes, "GL/");
    return starts_with(flag, "-lcudart") || (equal(flag, "-lcuda") && !has_gpu_build);
}

static void add_libraries(List *command, const Program *program, bool has_gpu_build) {
    const Request *request = &program->request;
    const char *folder = has_gpu_build ? toolkit_cuda_libraries(&program->toolkit) : NULL;
    if (folder)
        LIST_ADD(command, format("-L%s", folder), format("-L%s/stubs", folder), "-Xlinker",
                 format("-rpath=%s", folder));
    LIST_ADD(command, "-Wl,--as-needed");
    for (size_t i = 0; i < request->link_flags.count; i++)
        if (!is_ours_to_provide(program, request->link_flags.items[i], has_gpu_build))
            LIST_ADD(command, request->link_flags.items[i]);
    LIST_ADD(command, program->toolkit.library);
    if (has_gpu_build && request->relocatable) LIST_ADD(command, "-lcudadevrt");
    if (has_gpu_build) LIST_ADD(command, "-lcudart_static", "-lrt");
    if (list_has(&request->host_flags, "-fopenmp")) LIST_ADD(command, "-fopenmp");
    list_add_words(command, LADDER_LINK_FLAGS, " ");
}

bool link_program(const Program *program, const bool built[BUILD_KINDS]) {
    const char *source = workspace_file("manifest.c"), *object = workspace_file("manifest.o");
    write_file(source, manifest_source(program, built));
    List compile = {0}, link = {0};
    LIST_ADD(&compile, program->toolkit.cxx, "-fPIE", format("-I%s", program->toolkit.headers),
             "-x", "c", "-c", source, "-o", object);

    if (program->request.object_only)
        LIST_ADD(&link, "ld", "-r");
    else
        LIST_ADD(&link, program->toolkit.cxx);
    LIST_ADD(&link, "-o", program->request.output, object);
    for (BuildKind kind = 0; kind < BUILD_KINDS; kind++)
        if (built[kind]) LIST_ADD(&link, workspace_file(format("%s.o", build_names[kind])));
    LIST_ADD(&link, program->toolkit.launcher_library);
    if (!program->request.object_only) add_libraries(&link, program, built[BUILD_GPU]);
    return process_run(&compile) && process_run(&link);
}
