// Asynchronous copies into shared memory. Here each is complete when the call returns.
#ifndef EMU_CUDA_PIPELINE_H
#define EMU_CUDA_PIPELINE_H

#include "cuda_runtime.h"

// `bytes` is 4, 8 or 16, and both addresses are multiples of it. The last `zeros` are not read.
EMU_INLINE void __pipeline_memcpy_async(void *to, const void *from, size_t bytes,
                                        size_t zeros = 0) {
    if (zeros > 0) {
        memcpy(to, from, bytes - zeros);
        memset((char *)to + bytes - zeros, 0, zeros);
    } else if (bytes == sizeof(int4)) { // by type, so that the sanitizer checks the alignment
        *(int4 *)to = *(const int4 *)from;
    } else if (bytes == sizeof(int2)) {
        *(int2 *)to = *(const int2 *)from;
    } else {
        *(int *)to = *(const int *)from;
    }
}

inline void __pipeline_commit() {}
inline void __pipeline_wait_prior(size_t) {}

#endif
