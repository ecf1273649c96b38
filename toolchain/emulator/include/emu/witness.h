// The emulator's account of a run, for a grader in another process. It states facts and no verdict.
//
// LADDER_WITNESS is the descriptor of a socket. The emulator reads a key from it before any of the
// program's code runs, and starts each entry with that key, so the program cannot add its own.
#ifndef EMU_WITNESS_INTERFACE_H
#define EMU_WITNESS_INTERFACE_H

#include <stddef.h>
#include <stdint.h>

#define EMU_WITNESS_VARIABLE "LADDER_WITNESS"

typedef enum EmuEntryKind {
    EMU_ENTRY_GIVEN,   // bytes that the host has put within the kernels' reach
    EMU_ENTRY_STORED,  // bytes that a launch has written
    EMU_ENTRY_LAUNCH,  // an EmuLaunchEntry, after its stores
    EMU_ENTRY_ERROR,   // the first line of a finding
    EMU_ENTRY_COUNTS,  // an EmuCountsEntry for a line of a kernel, if there is a profile
    EMU_ENTRY_EXHIBIT, // what emu_witness_exhibit was given
    EMU_ENTRY_END,     // the program has ended, and every check is done
} EmuEntryKind;

// Then come so many bytes.
typedef struct EmuEntry {
    uint64_t key, kind, bytes;
} EmuEntry;

typedef struct EmuLaunchEntry {
    char kernel[128], file[256];
    uint64_t accesses, busiest_threads_accesses;
} EmuLaunchEntry;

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
    EMU_COUNTS,
} EmuCount;

typedef struct EmuCountsEntry {
    char file[256], advice[640]; // the second may be empty
    uint64_t line, of[EMU_COUNTS];
} EmuCountsEntry;

// For the harness around an answer. With no grader these do nothing. Launches and the host's
// bytes are in the account from emu_witness_watch on.
void emu_witness_watch(void);
void emu_witness_exhibit(const void *label, size_t label_bytes, const void *data, size_t bytes);

#endif
