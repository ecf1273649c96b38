// The limits of a GPU, and how many blocks one multiprocessor can hold at once.
#ifndef EMU_HARDWARE_H
#define EMU_HARDWARE_H

#include "base.h"

enum {
    DEFAULT_SHARED_BYTES = 48 << 10,
    RESERVED_SHARED_BYTES = 1 << 10, // for each block
    PORTABLE_CLUSTER_BLOCKS = 8,
    MOST_CLUSTER_BLOCKS = 16,
    MULTIPROCESSOR_WARPS = 64,
    MULTIPROCESSOR_BLOCKS = 32,
    MULTIPROCESSOR_REGISTERS = 64 << 10,
};

typedef struct Hardware {
    unsigned multiprocessors;
    size_t shared_bytes; // on each
    int major;           // of its compute capability
} Hardware;

static const Hardware h100 = {132, 228 << 10, 9};

// It has the limits of compute capability 8.0, or of 9.0 after emu_present_hopper.
extern Hardware emulated_device;

static inline size_t most_shared_bytes(Hardware hardware) {
    return hardware.shared_bytes - RESERVED_SHARED_BYTES;
}

typedef struct Residency {
    unsigned blocks; // on one multiprocessor
    const char *limited_by;
} Residency;

// `registers` is a thread's, or 0 if that is not known.
Residency hardware_residency(Hardware hardware, unsigned threads, size_t shared_bytes,
                             unsigned registers);

#endif
