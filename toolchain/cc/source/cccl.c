#include "cccl.h"

#include <string.h>
#include <unistd.h>

#include "toolchain/support/process.h"

bool uses_device_libraries(const Program *program) {
    const char *text = program->stage.all_text.bytes;
    for (const char *at = text; (at = strstr(at, "include")); at++) {
        const char *name = at + strlen("include") + strspn(at + strlen("include"), " \t");
        if (starts_with(name, "<cub/") || starts_with(name, "\"cub/") ||
            starts_with(name, "<cuda/"))
            return true;
    }
    return false;
}

// A toolkit's copy is newer than the distribution's. nvcc's own gives both builds one version.
static const char *find_headers(const Program *program, const char *header, bool prefers_toolkit) {
    const char *named = program->toolkit.nvcc ?: program->request.nvcc,
               *nvcc = named ? find_program(named) : NULL,
               *root = nvcc ? directory_of(directory_of(nvcc)) : "/nowhere";
    const char *const folders[] = {prefers_toolkit ? "/nowhere" : "/usr/include",
                                   format("%s/include/cccl", root),
                                   format("%s/include", root),
                                   format("%s/targets/x86_64-linux/include/cccl", root),
                                   format("%s/targets/x86_64-linux/include", root),
                                   "/usr/local/cuda/include/cccl",
                                   "/usr/local/cuda/include",
                                   "/usr/include"};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (access(format("%s/%s", folders[i], header), R_OK) == 0) return folders[i];
    return NULL;
}

// The libraries would declare the toolkit's narrow floats, which the emulator defines its own way.
static const char without_extras[] =
    "-DCCCL_DISABLE_FP16_SUPPORT -DCCCL_DISABLE_BF16_SUPPORT -DCCCL_DISABLE_NVFP8_SUPPORT "
    "-DCCCL_DISABLE_NVFP6_SUPPORT -DCCCL_DISABLE_NVFP4_SUPPORT -DNVTX_DISABLE -DCCCL_DISABLE_NVTX";

static List device_library_flags(const Program *program) {
    const bool needs_cub = strstr(program->stage.all_text.bytes, "cub/") != NULL;
    const char *folder =
        find_headers(program, needs_cub ? "cub/version.cuh" : "cuda/std/version", true);
    List flags = {0};
    list_add_words(&flags, without_extras, " ");
    LIST_ADD(&flags, "-DCUB_DISABLE_CDP"); // its launches from a kernel need nvcc's device runtime
    if (folder && !equal(folder, "/usr/include")) LIST_ADD(&flags, "-isystem", folder);
    return flags;
}

// These include the program's Thrust headers first, where they do not take us for nvcc.
static List thrust_on_host_flags(const Program *program, const char *for_object) {
    static const char *const hidden[] = {"__CUDACC__", "__NVCC__", "__CUDA_ARCH__",
                                         "__CUDA_ARCH_LIST__", "__CUDACC_VER_MAJOR__"};
    List flags = {0};
    Text header = {0};
    text_add_string(&header, "#pragma GCC system_header\n#if __has_include(<thrust/version.h>)\n");
    for (size_t i = 0; i < COUNT_OF(hidden); i++)
        text_add_string(&header,
                        format("#pragma push_macro(\"%s\")\n#undef %s\n", hidden[i], hidden[i]));
    for (const char *at = program->stage.all_text.bytes; (at = strstr(at, "thrust/")); at++) {
        const char *name = format("%.*s", (int)strspn(at, "abcdefghijklmnopqrstuvwxyz_/."), at);
        if (ends_with(name, ".h"))
            text_add_string(&header,
                            format("#if __has_include(<%s>)\n#include <%s>\n#endif\n", name, name));
    }
    text_add_string(
        &header,
        "#include <thrust/system/cuda/execution_policy.h>\n#include <thrust/checked_call.h>\n");
    for (size_t i = 0; i < COUNT_OF(hidden); i++)
        text_add_string(&header, format("#pragma pop_macro(\"%s\")\n", hidden[i]));
    text_add_string(&header, "#endif\n");

    const char *path = format("%s.thrust.h", for_object),
               *folder = find_headers(program, "thrust/version.h", false);
    write_file(path, header.bytes);
    LIST_ADD(&flags, "-DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP", "-DEMU_THRUST_ON_HOST",
             "-include", path);
    list_add_words(&flags, without_extras, " ");
    if (folder) LIST_ADD(&flags, "-idirafter", folder);
    return flags;
}

List cccl_flags(const Program *program, const char *for_object) {
    if (uses_device_libraries(program)) return device_library_flags(program);
    return strstr(program->stage.all_text.bytes, "thrust/")
               ? thrust_on_host_flags(program, for_object)
               : (List){0};
}
