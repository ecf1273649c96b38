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

#define CASE_NAME(name, number, text)                                                              \
    case name: return #name;                                                                       \
        #define CASE_TEXT(name, number, text)                                                      \
    case name: return text;

const char *cudaGetErrorName(cudaError_t error) {
    switch (error) { EMU_ERRORS(CASE_NAME) }
    return "unrecognized error code";
}

const char *cudaGetErrorString(cudaError_t error) {
    switch (error) { EMU_ERRORS(CASE_TEXT) }
    return "unrecognized error code";
}
