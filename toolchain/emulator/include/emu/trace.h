// The format of a run's trace, which the emulator sends to a grader in another process.
//
// The variable below holds the descriptor of a socket. Before any of the program's code runs, the
// emulator reads a key from it. Each entry starts with that key, so the program cannot forge one.
#ifndef EMU_TRACE_H
#define EMU_TRACE_H

#include <stddef.h>
#include <stdint.h>

#define EMU_TRACE_VARIABLE "LADDER_TRACE"
#define EMU_DRAW_FOR_GRADER "trace"

typedef enum EmuEntryKind {
    EMU_ENTRY_GIVEN,      // bytes that the host has put within the kernels' reach
    EMU_ENTRY_STORED,     // bytes that a launch has written
    EMU_ENTRY_LAUNCH,     // an EmuLaunchEntry, after its stores
    EMU_ENTRY_ERROR,      // the first line of a finding
    EMU_ENTRY_COUNTS,     // an EmuCountsEntry for a line of a kernel, if there is a profile
    EMU_ENTRY_ARRAY,      // what emu_trace_array was given
    EMU_ENTRY_END,        // the program has ended, and every check is done
    EMU_ENTRY_UNFOLLOWED, // "file:line" of what has kept a function from being counted in full
    EMU_ENTRY_NOTE,       // the first line of a finding that is no error
    EMU_ENTRY_FETCHED,    // an EmuFetchEntry
    EMU_ENTRY_IDLE,    // a double: seconds that a huge grid has spent on threads that load nothing
    EMU_ENTRY_DRAWING, // the page, if LADDER_DRAW is EMU_DRAW_FOR_GRADER
    EMU_ENTRY_KINDS,
} EmuEntryKind;

// An entry's header. Its `bytes` bytes of data follow it.
typedef struct EmuEntry {
    uint64_t key, kind, bytes;
} EmuEntry;

typedef struct EmuLaunchEntry {
    char kernel[128], file[256];
    uint64_t loads, accesses, busiest_threads_accesses;
    uint64_t repeated; // those of the accesses that only repeat another thread's, to no effect
    uint64_t alike;    // those of the threads that load just what another has loaded
} EmuLaunchEntry;

// Values that have come within the host's reach: by a copy, or by a store to memory that it sees.
typedef struct EmuFetchEntry {
    uint64_t values, are_from_kernels;
} EmuFetchEntry;

typedef enum EmuCount {
    EMU_LOAD_SECTORS,
    EMU_STORE_SECTORS,
    EMU_WASTED_SECTORS,
    EMU_SHARED_LOADS,
    EMU_SHARED_STORES,
    EMU_WASTED_WAVEFRONTS,
    EMU_ATOMICS,
    EMU_ATOMIC_COLLISIONS,
    EMU_DIVERGENT_BRANCHES,
    EMU_BARRIERS,
    EMU_WARP_STEPS,
    EMU_LANE_STEPS,
    EMU_MATRIX_INSTRUCTIONS,
    EMU_BULK_COPY_BYTES,
    // These are known only for a whole kernel, and stand at its first line.
    EMU_LAUNCHES,
    EMU_TENSOR_FLOPS,
    EMU_L1_HITS,
    EMU_L2_HITS,
    EMU_MEMORY_BYTES,
    EMU_SAME_ADDRESS_ATOMICS,
    EMU_THREADS,
    EMU_BLOCKS,
    // And these are summed over its blocks.
    EMU_BLOCK_WIDTHS,
    EMU_BLOCK_HEIGHTS,
    EMU_SHARED_BYTES,
    EMU_COUNTS,
} EmuCount;

typedef struct EmuCountsEntry {
    char file[256], advice[640]; // the second may be empty
    uint64_t line, of[EMU_COUNTS];
} EmuCountsEntry;

// For the harness around an answer. With no grader these do nothing.

// From now on, launches and uploads are in the trace.
void emu_trace_launches(void);

// Adds an array, such as the answer's output, with a label that the grader understands.
void emu_trace_array(const void *label, size_t label_bytes, const void *data, size_t bytes);

#endif
