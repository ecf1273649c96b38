// Joins each build with its own copy of our libraries, and makes all its symbols local, so that the
// GPU's build and the emulator's can share one executable. Each build's constructors move to a
// section of their own, and run only if the launcher chooses that build.
#ifndef CC_LOCALISE_H
#define CC_LOCALISE_H

#include "toolchain/cc/source/program.h"

// As nm lists them, or null if that fails.
const char *undefined_symbols_of(const char *object);

// Each returns an object whose only global symbols end in _gpu or _cpu, or null if that fails.
const char *localise_for_gpu(const Program *program);
const char *localise_for_emulator(const Program *program);

// All of a shared library for the GPU. Empty if that fails.
List localise_for_gpu_library(const Program *program);

// The next three make objects for libladder_runtime.so, in which only the device passes are local.

// All of a shared library, or of a program that uses one. Empty if that fails.
List localise_for_shared_runtime(const Program *program);

// What -c and -dlink give to a linker that knows nothing of the emulator.
const char *localise_for_any_linker(const Program *program);
const char *localise_device_link(const Program *program);

#endif
