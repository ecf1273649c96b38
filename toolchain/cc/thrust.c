#include "thrust.h"

#include <string.h>
#include <unistd.h>

#include "toolchain/support/process.h"

static const char *find_thrust(const Toolkit *toolkit) {
    const char *root = toolkit->nvcc ? directory_of(directory_of(find_program(toolkit->nvcc))) : "";
    const char *const folders[] = {"/usr/include", format("%s/include/cccl", root),
                                   format("%s/include", root), "/usr/local/cuda/include/cccl",
                                   "/usr/local/cuda/include"};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (access(format("%s/thrust/version.h", folders[i]), R_OK) == 0) return folders[i];
    return NULL;
}

bool uses_device_libraries(const Program *program) {
    const char *text = program->stage.all_text.bytes;
    return strstr(text, "<cub/") || strstr(text, "\"cub/") || strstr(text, "<cuda/") ||
           strstr(text, "\"cuda/");
}

List thrust_flags(const Program *program, const char *for_object) {
    static const char *const hidden[] = {"__CUDACC__", "__NVCC__", "__CUDA_ARCH__",
                                         "__CUDA_ARCH_LIST__", "__CUDACC_VER_MAJOR__"};
    List flags = {0};
    Text header = {0};
    const char *folder = find_thrust(&program->toolkit);
    if (folder && uses_device_libraries(program)) LIST_ADD(&flags, "-idirafter", folder);
    if (!strstr(program->stage.all_text.bytes, "thrust/")) return flags;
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

    const char *path = format("%s.thrust.h", for_object);
    write_file(path, header.bytes);
    LIST_ADD(&flags, "-DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP", "-include", path);
    LIST_ADD(&flags, "-DCCCL_DISABLE_FP16_SUPPORT", "-DCCCL_DISABLE_NVFP8_SUPPORT",
             "-DNVTX_DISABLE");
    if (folder) LIST_ADD(&flags, "-idirafter", folder);
    return flags;
}
