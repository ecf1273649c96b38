// What rewritten CUDA source and the emulator's C core say to each other.
#ifndef EMU_CORE_H
#define EMU_CORE_H

#include <stdbool.h>
#include <stdint.h>

#include "../cuda_runtime_api.h"

#ifdef __cplusplus
extern "C" {
#endif

// Inlined even without optimisation, so that a diagnosis finds the line of the caller.
#define EMU_INLINE static inline __attribute__((always_inline))

typedef struct EmuSite {
    const char *file;
    int line;
} EmuSite;

// What stands between <<< and >>>.
typedef struct EmuLaunch {
    EmuSite site;
    dim3 grid, block;
    size_t shared_bytes;
    cudaStream_t stream;
} EmuLaunch;

typedef struct EmuKernel {
    const char *name;
    EmuSite site;
    unsigned max_threads; // from __launch_bounds__, or 0
    const void *arguments;
    size_t argument_bytes;
    void (*run_threads)(const void *arguments); // from threadIdx on, until `emu_cursor` says stop
} EmuKernel;

typedef struct EmuCursor {
    uint64_t blocks_left; // this worker's, after the current one
    bool stepping;        // a thread of this block has waited, so the scheduler picks the next
    bool reached_end;     // a thread got to the kernel's closing brace, rather than to a `return`
} EmuCursor;

extern __thread uint3 threadIdx, blockIdx;
extern __thread dim3 blockDim, gridDim;
extern __thread EmuCursor emu_cursor;
extern bool emu_sanitizing;

// Counts `index` up through `shape`, x fastest. Returns false when it wraps round to zero.
EMU_INLINE bool emu_count_up(uint3 *index, const dim3 *shape) {
    if (++index->x < shape->x) return true;
    index->x = 0;
    if (++index->y < shape->y) return true;
    index->y = 0;
    if (++index->z < shape->z) return true;
    index->z = 0;
    return false;
}

EMU_INLINE bool emu_next_block(void) {
    if (emu_cursor.blocks_left == 0) return false;
    emu_cursor.blocks_left--;
    emu_cursor.reached_end = false;
    return emu_count_up(&blockIdx, &gridDim);
}

// `launch` is null if the kernel was called like a plain function.
void emu_launch(const EmuKernel *kernel, const EmuLaunch *launch);

typedef struct EmuVotes {
    int yes, no;
} EmuVotes;
EmuVotes emu_barrier(bool vote, EmuSite site);

typedef enum EmuWarpOperation {
    EMU_SYNC_WARP,
    EMU_ACTIVE_MASK,
    EMU_SHUFFLE,
    EMU_BALLOT,
    EMU_MATCH_ANY,
    EMU_MATCH_ALL,
    EMU_REDUCE_ADD,
    EMU_REDUCE_MIN,
    EMU_REDUCE_MAX,
    EMU_REDUCE_AND,
    EMU_REDUCE_OR,
    EMU_REDUCE_XOR,
} EmuWarpOperation;
int64_t emu_warp(EmuWarpOperation operation, unsigned mask, int64_t value, unsigned source_lane,
                 EmuSite site);

// Now and then lets the block's other threads run, in case this one is spinning on them.
void emu_maybe_spinning(void);
void emu_check_atomic(const void *address, size_t bytes, bool is_swap);
void emu_check_cast(const void *address, size_t alignment);
long long emu_nanoseconds(void);

typedef enum EmuMemoryKind {
    EMU_DEVICE,
    EMU_MANAGED,
    EMU_PINNED,
    EMU_REGISTERED,
    EMU_DEVICE_VARIABLE,
    EMU_CONSTANT_VARIABLE,
    EMU_SHARED,
} EmuMemoryKind;
bool emu_declare_variable(const volatile void *address, size_t bytes, const char *name,
                          EmuMemoryKind kind);
void *emu_guarded_shared(size_t bytes, const char *name);
void *emu_dynamic_shared(void);

#ifdef __cplusplus
}
#endif

#endif
