// Lets a library's CPU code stand in for its kernels, as PyTorch's does for a tensor on the device.
#ifndef EMU_FOREIGN_WORK_H
#define EMU_FOREIGN_WORK_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct EmuArray {
    void *start;
    size_t bytes;
    bool is_written;
} EmuArray;

// Calls `compute` as work in the default stream. It may touch the allocations that hold `arrays`.
void emu_run_foreign_work(const char *name, const EmuArray *arrays, size_t count,
                          void (*compute)(void *data), void *data);

// The library's current stream in this thread, which it may set. It must be a blocking one, so
// that the work above is in order with it.
struct CUstream_st **emu_foreign_stream(void);

// The script's "file:line" that the next launches come from. The text must last.
void emu_foreign_caller(const char *place);

// Names the latest launch that was given this memory, as one that has mistaken its layout.
void emu_report_view(const void *start, const char *layout);

#ifdef __cplusplus
}
#endif

#endif
