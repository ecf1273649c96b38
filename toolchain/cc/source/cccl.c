#include "cccl.h"

#include "toolchain/support/installation.h"
#include "toolchain/support/process.h"

// A header that was not found has only the name that the source gave it.
const char *cccl_library_of(const char *path) {
    static const char *const libraries[][2] = {{"thrust/", "thrust/version.h"},
                                               {"cub/", "cub/version.cuh"},
                                               {"cuda/", "cuda/std/version"}};
    for (size_t i = 0; i < COUNT_OF(libraries); i++)
        if (starts_with(path, libraries[i][0]) || ends_with(path, libraries[i][1]) ||
            starts_with(path, format("/usr/include/%s", libraries[i][0])))
            return libraries[i][1];
    return NULL;
}

List cccl_flags(const Program *program) {
    const char *folder =
        cccl_folder(program->toolkit.nvcc ?: program->request.nvcc, program->needs.cccl);
    // The libraries would declare the toolkit's narrowest floats, which the emulator defines its
    // own way.
    List flags = LIST("-DCCCL_DISABLE_NVFP8_SUPPORT", "-DCCCL_DISABLE_NVFP6_SUPPORT",
                      "-DCCCL_DISABLE_NVFP4_SUPPORT", "-DNVTX_DISABLE", "-DCCCL_DISABLE_NVTX");
    LIST_ADD(&flags, "-DCUB_DISABLE_CDP"); // its launches from a kernel need nvcc's device runtime
    LIST_ADD(&flags, "-DEMU_CHECKS_THRUST");
    if (!equal(folder, "/usr/include")) LIST_ADD(&flags, "-isystem", folder);
    return flags;
}
