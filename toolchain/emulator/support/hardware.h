// The limits of a GPU, and how many blocks one multiprocessor can hold at once.
#ifndef EMU_HARDWARE_H
#define EMU_HARDWARE_H

#include "base.h"

enum {
    DEFAULT_SHARED_BYTES = 48 << 10,
    RESERVED_SHARED_BYTES = 1 << 10, // for each block
    MULTIPROCESSOR_WARPS = 64,
    MULTIPROCESSOR_BLOCKS = 32,
    MULTIPROCESSOR_REGISTERS = 64 << 10,
};

typedef struct Hardware {
    unsigned multiprocessors;
    size_t shared_bytes; // on each
} Hardware;

// The device that the emulator presents has the limits of compute capability 8.0.
enum {
    EMULATED_SHARED_BYTES = 164 << 10,
    MOST_SHARED_BYTES = EMULATED_SHARED_BYTES - RESERVED_SHARED_BYTES
};
static const Hardware emulated_device = {8, EMULATED_SHARED_BYTES}, h100 = {132, 228 << 10};

typedef struct Residency {
    unsigned blocks; // on one multiprocessor
    const char *limited_by;
} Residency;

// `registers` is a thread's, or 0 if that is not known.
Residency hardware_residency(Hardware hardware, unsigned threads, size_t shared_bytes,
                             unsigned registers);

#endif
