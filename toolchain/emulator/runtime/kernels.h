// What the runtime knows of each kernel: its copies from the passes, and its attributes.
#ifndef EMU_KERNELS_H
#define EMU_KERNELS_H

#include "peers.h"

typedef struct Kernel {
    EmuKernel described;
    EmuRunner *runners[EMU_PASSES];
    size_t dynamic_shared_limits[MOST_DEVICES];
    int carveout;
    unsigned registers; // of a thread
    dim3 cluster;       // from __cluster_dims__, or zeros
    bool allows_large_clusters;
    uint64_t launches[MOST_DEVICES];
} Kernel;

Kernel *kernel_record(const EmuKernel *described);

// From the kernel's address, as the program has it.
cudaError_t kernel_find(const void *function, Kernel **kernel);

// kernel_find calls the kernel's function, which then describes itself to emu_launch. This returns
// true if that is what is happening, and so nothing is to be launched.
bool kernel_answers_lookup(const EmuKernel *described);

// With a space after each. Null if they are not known.
const char *kernel_parameter_names(const Kernel *kernel);

// How many blocks of it one multiprocessor of the emulated device holds.
unsigned kernel_residency(const Kernel *kernel, unsigned threads, size_t dynamic_shared_bytes);

#endif
