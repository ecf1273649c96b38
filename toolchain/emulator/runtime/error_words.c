// The names and the texts of CUDA's errors.
#include "support/base.h"

typedef struct ErrorWords {
    cudaError_t error;
    const char *name, *text;
} ErrorWords;

static ErrorWords words_for(cudaError_t error) {
#define ERROR_WORDS(name, number, text) {name, #name, text},
    static const ErrorWords known[] = {EMU_ERRORS(ERROR_WORDS)};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (known[i].error == error) return known[i];
    return (ErrorWords){error, "unrecognized error code", "unrecognized error code"};
}

const char *cudaGetErrorName(cudaError_t error) {
    return words_for(error).name;
}

const char *cudaGetErrorString(cudaError_t error) {
    return words_for(error).text;
}
