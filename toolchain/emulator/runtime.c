#include "runtime.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static _Thread_local cudaError_t last_error;

void runtime_lock(void) {
    pthread_mutex_lock(&lock);
}

void runtime_unlock(void) {
    pthread_mutex_unlock(&lock);
}

cudaError_t runtime_fail(cudaError_t error) {
    if (error != cudaSuccess) last_error = error;
    return error;
}

cudaError_t cudaPeekAtLastError(void) {
    return last_error;
}

cudaError_t cudaGetLastError(void) {
    const cudaError_t error = last_error;
    last_error = cudaSuccess;
    return error;
}

typedef struct ErrorWords {
    cudaError_t error;
    const char *name, *text;
} ErrorWords;

static ErrorWords words_for(cudaError_t error) {
#define ERROR_WORDS(name, number, text) {name, #name, text},
    static const ErrorWords known[] = {EMU_ERRORS(ERROR_WORDS)};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (known[i].error == error) return known[i];
    return (ErrorWords){error, "unrecognized error code", "unrecognized error code"};
}

const char *cudaGetErrorName(cudaError_t error) {
    return words_for(error).name;
}

const char *cudaGetErrorString(cudaError_t error) {
    return words_for(error).text;
}
