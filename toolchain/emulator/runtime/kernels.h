// What the runtime knows of each kernel: its copies from the passes, and its attributes.
#ifndef EMU_KERNELS_H
#define EMU_KERNELS_H

#include "base.h"

typedef struct Kernel {
    EmuKernel described;
    EmuRunner *runners[EMU_PASSES];
    size_t dynamic_shared_limit;
    int carveout;
    uint64_t launches;
} Kernel;

Kernel *kernel_record(const EmuKernel *described);

// From the kernel's address, as the program has it.
cudaError_t kernel_find(const void *function, Kernel **kernel);

// While kernel_find calls a kernel to ask about it, emu_launch puts the answer here.
extern _Thread_local Kernel **kernel_wanted;

// How many blocks of it one multiprocessor of the emulated device holds.
unsigned kernel_residency(const Kernel *kernel, unsigned threads, size_t dynamic_shared_bytes);
void kernels_reset(void);

#endif
