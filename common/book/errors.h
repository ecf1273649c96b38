// HANDLE_ERROR and HANDLE_NULL, for C and C++.
#ifndef LADDER_ERRORS_H
#define LADDER_ERRORS_H

#include <cuda_runtime.h>

#ifdef __cplusplus
extern "C" {
#endif

// Each prints what failed, where, and the fix if one is known, and exits with status 1.
// `expression` may be null.
__attribute__((noreturn)) void ladder_cuda_failed(cudaError_t error, const char *expression,
                                                  const char *file, int line);
__attribute__((noreturn)) void ladder_null_found(const char *expression, const char *file,
                                                 int line);

// What to do about an error, or null.
const char *ladder_fix_for(cudaError_t error);

// Exits if a launch has failed unnoticed.
void ladder_check_before_showing(void);

static inline void ladder_handle_error(cudaError_t error, const char *expression, const char *file,
                                       int line) {
    if (error != cudaSuccess) ladder_cuda_failed(error, expression, file, line);
}

#ifdef __cplusplus
}
#endif

#define LADDER_CHECK(...) ladder_handle_error((__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

// ladder-cc defines this for a program that brings the book's own book.h, which has the rest.
#ifndef LADDER_OWN_BOOK_H
static inline void HandleError(cudaError_t error, const char *file, int line) {
    ladder_handle_error(error, NULL, file, line);
}

#define HANDLE_ERROR(...) ladder_handle_error((__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)

// A block, as in the book, where programs may leave out the semicolon after it.
#define HANDLE_NULL(pointer)                                                                       \
    {                                                                                              \
        if ((pointer) == NULL) ladder_null_found(#pointer, __FILE__, __LINE__);                    \
    }
#endif

#endif
