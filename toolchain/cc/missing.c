#include "missing.h"

#include <string.h>

#include "lexer.h"
#include "text.h"

static const struct {
    const char *name;
    const char *header; // how its path ends, with the quote that closes a line marker
    const char *words;  // each marks the feature at the start of an identifier
} features[] = {
    {"OpenGL interop", "/cuda_gl_interop.h\"", "cuda_gl_interop cudaGraphics cudaGL"},
    {"textures", NULL,
     "tex1D tex2D tex3D cudaBindTexture cudaTexture cudaCreateTexture cudaArray cudaMallocArray "
     "cudaReadMode"},
    {"surfaces", NULL, "surf1D surf2D surf3D cudaSurface"},
    {"Thrust", "/thrust/version.h\"", "thrust"},
    {"CUB", "/cub/config.cuh\"", "CUB_ DeviceReduce DeviceScan DeviceTransform BlockReduce"},
    {"cuBLAS", "/cublas_api.h\"", "cublas"},
    {"cuFFT", "/cufft.h\"", "cufft"},
    {"cuRAND", "/curand.h\"", "curand"},
    {"cuSPARSE", "/cusparse.h\"", "cusparse"},
    {"cooperative groups", "/cooperative_groups.h\"", "cooperative_groups"},
    {"tensor cores (WMMA)", "/mma.h\"", "wmma"},
    {"half-precision types", "/cuda_fp16.h\"", "cuda_fp16 cuda_bf16 __half __nv_bfloat"},
    {"CUDA graphs", NULL, "cudaGraph cudaStreamBeginCapture"},
    {"the driver API", NULL, "cuInit cuCtx cuModule cuDevice"},
};

const char *missing_feature_in_source(const char *source) {
    for (size_t i = 0; i < COUNT_OF(features); i++) {
        List words = {0};
        list_add_words(&words, features[i].words, " ");
        for (Lexeme lexeme = lex(source); lexeme.kind != LEX_END; lexeme = lex(lexeme.end))
            for (size_t w = 0; lexeme.kind == LEX_WORD && w < words.count; w++)
                if (starts_with(lexeme.start, words.items[w])) return features[i].name;
    }
    for (Lexeme lexeme = lex(source); lexeme.kind != LEX_END; lexeme = lex(lexeme.end))
        if (lexeme_is(lexeme, "texture") && lexeme_is(lex_code(lexeme.end), "<")) return "textures";
    return NULL;
}

const char *missing_feature_in_headers(const char *preprocessed) {
    for (size_t i = 0; i < COUNT_OF(features); i++)
        if (features[i].header && strstr(preprocessed, features[i].header)) return features[i].name;
    return NULL;
}
