// The limits of a GPU, and how many blocks one multiprocessor can hold at once.
#ifndef EMU_HARDWARE_H
#define EMU_HARDWARE_H

#include "base.h"

enum {
    DEFAULT_SHARED_BYTES = 48 << 10,
    RESERVED_SHARED_BYTES = 1 << 10, // for each block
    PORTABLE_CLUSTER_BLOCKS = 8,
    MOST_CLUSTER_BLOCKS = 16,
    MULTIPROCESSOR_REGISTERS = 64 << 10,
};

typedef struct Hardware {
    int capability; // such as 86, for 8.6
    unsigned multiprocessors;
    unsigned warps, blocks; // that each can hold
    size_t shared_bytes;    // on each
} Hardware;

static const Hardware h100 = {90, 132, 64, 32, 228 << 10};

// It has the limits of compute capability 8.0, until emu_present_device names another.
extern Hardware emulated_device;

// Whichever device is named, now or later.
void hardware_take_multiprocessors(unsigned count);

static inline size_t reserved_shared_bytes(Hardware hardware) {
    return hardware.capability < 80 ? 0 : RESERVED_SHARED_BYTES;
}

static inline size_t most_shared_bytes(Hardware hardware) {
    return hardware.shared_bytes - reserved_shared_bytes(hardware);
}

// How many warps a multiprocessor's registers are enough for, if each thread has so many.
unsigned hardware_warps_with(unsigned registers);

typedef struct Residency {
    unsigned blocks; // on one multiprocessor
    const char *limited_by;
} Residency;

// `registers` is a thread's, or 0 if that is not known.
Residency hardware_residency(Hardware hardware, unsigned threads, size_t shared_bytes,
                             unsigned registers);

#endif
