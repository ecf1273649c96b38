#include "missing.h"

#include <stdlib.h>
#include <string.h>

#include "toolchain/support/lexer.h"
#include "toolchain/support/text.h"

static const struct Feature {
    const char *name;
    const char *headers;
    const char *words; // each marks the feature at the start of an identifier
} features[] = {
    {"this part of cuBLAS", "cublas.h cublasXt.h",
     "cublas CUBLAS_OP CUBLAS_COMPUTE CUBLAS_FILL CUBLAS_GEMM CUBLASLT_"},
    {"this part of cuRAND", "curand_mtgp32", "curand curand_poisson CURAND_RNG_QUASI"},
    {"cuFFT", "cufft", "cufft"},
    {"cuSPARSE", "cusparse.h", "cusparse"},
    {"cuSOLVER", "cusolverDn.h cusolverSp.h", "cusolver"},
    {"cuDNN", "cudnn", "cudnn"},
    {"NVRTC", "nvrtc.h", "nvrtc"},
    {"NCCL", "nccl.h", "nccl"},
    {"NPP", "npp.h nppi npps nppcore.h nppdefs.h", ""},
    {"NVML", "nvml.h", "nvml"},
    {"nvJPEG", "nvjpeg", "nvjpeg"},
    {"cuTENSOR", "cutensor", "cutensor"},
    {"cuSPARSELt", "cusparseLt.h", ""},
    {"cuFile", "cufile.h", ""},
    {"CUPTI", "cupti", ""},
    {"nvJitLink", "nvJitLink.h", ""},
    {"NVSHMEM", "nvshmem", ""},
    {"TensorRT", "NvInfer", ""},
    {"OptiX", "optix", ""},
    {"mipmaps and texture gathers", "",
     "cudaMipmapped cudaMallocMipmapped tex2Dgather tex2DLod tex2DGrad"},
    {"OpenGL interop for images", "", "cudaGraphicsGLRegisterImage cudaGraphicsSubResource"},
    {"floats of 4 and 6 bits", "cuda_fp4.h cuda_fp6.h", ""},
    {"this part of graphs", "", "cudaGraph"},
    {"this part of memory pools", "", "cudaMemPool cudaMemAccess cudaMallocFromPoolAsync"},
    {"memory shared between processes", "", "cudaIpc"},
    {"the driver API", "",
     "cuInit cuCtx cuModule cuDevice cuMem cuLaunch CUdevice CUcontext cuTensorMap CU_TENSOR_MAP "
     "CUmodule "
     "CUfunction"},
};

// Of a header by the end of its path, or of a name. Each library's names go on in capitals.
static const char *feature_of(const char *name, bool is_header) {
    for (const struct Feature *feature = features; feature < features + COUNT_OF(features);
         feature++) {
        FOR_EACH_STRING (start, split(is_header ? feature->headers : feature->words, " ")) {
            if (!starts_with(name, start)) continue;
            const char next = name[strlen(start)];
            if (is_header || !next || (next >= 'A' && next <= 'Z') || strlen(start) > 8)
                return feature->name;
        }
    }
    return NULL;
}

static const char *explain_header(const char *place, const char *header) {
    const char *feature = feature_of(header, true);
    if (starts_with(basename(header), "helper_") || equal(header, "exception.h"))
        return format("%s is not part of CUDA. It comes from NVIDIA's cuda-samples, on GitHub: add "
                      "-I and the path of their Common folder.",
                      header);
    static const char *const packages[][3] = {{"thrust/", "Thrust", "libthrust-dev"},
                                              {"cub/", "CUB", "libcub-dev"},
                                              {"cuda/", "libcu++", "libcu++-dev"}};
    for (size_t i = 0; i < COUNT_OF(packages); i++)
        if (starts_with(header, packages[i][0]))
            return format("%s needs %s from %s, which is not installed, or is too old. It comes "
                          "with the CUDA "
                          "Toolkit, or on Debian or Ubuntu with: apt install %s",
                          place, header, packages[i][1], packages[i][2]);
    return feature ? format("the emulator lacks %s, used at %s. It needs nvcc and a GPU.", feature,
                            place)
                   : NULL;
}

// The first name that the message quotes, in gcc's curly quotes or in straight ones.
static const char *quoted_name(const char *message) {
    const char *start = message + strcspn(message, "'\"\xE2");
    if (!*start) return "";
    start += *start == '\xE2' && start[1] && start[2] ? 3 : 1;
    return up_to(start, "'\"\xE2<( ");
}

static const char *explain_line(const char *line) {
    const char *mark = strstr(line, "error: ");
    if (!mark) return NULL;
    const char *message = mark + strlen("error: "), *name = quoted_name(message),
               *place = up_to(line, " ");
    place = format("%.*s",
                   (int)(strchr(place, ':') ? strcspn(place, ":") + 1 +
                                                  strspn(strchr(place, ':') + 1, "0123456789")
                                            : strlen(place)),
                   place);
    const char *lacks = strstr(message, "the emulator lacks");
    if (lacks && feature_of(name, false))
        return format("%s (%s), used at %s. It needs nvcc and a GPU.", lacks,
                      feature_of(name, false), place);
    if (lacks) return format("%s, used at %s.", lacks, place);
    if (strstr(message, "emu_refused_") && strstr(message, ": "))
        return format("at %s, %s.", place, strstr(message, ": ") + 2);
    if (strstr(message, "No such file")) return explain_header(place, up_to(message, ":"));
    if (strstr(message, "file not found")) return explain_header(place, name);
    if (!strstr(message, "declared") && !strstr(message, "not name a type") &&
        !strstr(message, "unknown type") && !strstr(message, "no template named"))
        return NULL;
    const char *feature = feature_of(name, false);
    return feature ? format("the emulator lacks %s, used at %s. It needs nvcc and a GPU.", feature,
                            place)
                   : NULL;
}

const char *missing_explain(const char *log) {
    FOR_EACH_STRING (line, split(log, "\n")) {
        const char *explanation = explain_line(line);
        if (explanation) return explanation;
    }
    return NULL;
}

// A line marker that enters a header has the flag 1. The one that comes back has the line after the
// #include.
const char *missing_in_headers(const char *preprocessed) {
    for (const char *at = preprocessed; (at = strstr(at, "\n# 1 \"/")); at++) {
        const char *path = up_to(at + 6, "\""), *within = strstr(path, "/include/");
        if (!within || strstr(path, "/emulator/include/")) continue;
        within += strlen("/include/");
        const char *feature = feature_of(
                       starts_with(within, "cccl/") ? within + strlen("cccl/") : within, true),
                   *includer = at - 1;
        if (!feature) continue;
        int lines = 0;
        while (includer > preprocessed && !starts_with(includer, "\n# "))
            lines += *includer-- == '\n';
        char *name;
        const long number = strtol(includer + 3, &name, 10) + lines;
        const char *flags = name + 2 + strcspn(name + 2, "\"");
        if (memchr(flags, '3', strcspn(flags, "\n"))) continue; // a system header's own business
        return format("%.*s:%ld: error: the emulator lacks %s\n", (int)strcspn(name + 2, "\""),
                      name + 2, number, feature);
    }
    return NULL;
}
