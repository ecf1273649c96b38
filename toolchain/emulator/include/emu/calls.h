// What the rewriter adds to the program's calls of the runtime.
#ifndef EMU_CALLS_H
#define EMU_CALLS_H

#include <stdbool.h>

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

// Inlined even without optimisation, so that a finding has the line of the caller.
#define EMU_INLINE static inline __attribute__((always_inline))
#define EMU_METHOD __attribute__((always_inline))

#ifdef __cplusplus
#define EMU_OR(value) = value // a default argument
#else
#define EMU_OR(value)
#endif

// All zeros if it is not known.
typedef struct EmuType {
    unsigned bytes, alignment;
    bool is_struct;
    // Of a number, or of those in a vector such as float4: f for a real, h for a half, b for a
    // bfloat16, i or u for an integer; and their size.
    char number;
    unsigned char number_bytes;
} EmuType;

typedef struct EmuBuffer {
    void *pointer;
    size_t room; // in bytes, as far as the compiler can tell
    EmuType element;
} EmuBuffer;

// Follows a call whose result the program drops.
void emu_result_ignored(void);

// cudaMemcpyAsync, or cudaMemcpy if `stream` is null.
cudaError_t emu_copy(const EmuBuffer *to, const EmuBuffer *from, size_t bytes,
                     enum cudaMemcpyKind kind, const cudaStream_t *stream);
cudaError_t emu_copy_symbol(bool to_symbol, const void *symbol, const EmuBuffer *other,
                            size_t bytes, size_t offset, enum cudaMemcpyKind kind,
                            const cudaStream_t *stream);
cudaError_t emu_allocate(void **pointer, size_t bytes, EmuType element);
void emu_check_fill_value(double value, bool is_real);

#ifdef __cplusplus
}
#endif

#endif
