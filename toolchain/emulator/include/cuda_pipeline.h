// Asynchronous copies into shared memory. The bytes move at once, and the checks see to the
// waiting.
#ifndef EMU_CUDA_PIPELINE_H
#define EMU_CUDA_PIPELINE_H

#include "cuda_runtime.h"

// `bytes` is 4, 8 or 16, and both addresses are multiples of it. The last `zeros` are not read.
EMU_INLINE void __pipeline_memcpy_async(void *to, const void *from, size_t bytes,
                                        size_t zeros = 0) {
    if (emu_this_pass == EMU_INSTRUMENTED_PASS) return emu_async_copy(to, from, bytes, zeros);
    memcpy(to, from, bytes - zeros);
    memset((char *)to + bytes - zeros, 0, zeros);
}

EMU_INLINE void __pipeline_commit() {
    if (emu_this_pass == EMU_INSTRUMENTED_PASS) emu_async_commit();
}

EMU_INLINE void __pipeline_wait_prior(size_t batches_left) {
    if (emu_this_pass == EMU_INSTRUMENTED_PASS) emu_async_wait(batches_left);
}

#endif
