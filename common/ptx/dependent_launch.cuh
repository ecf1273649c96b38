// Lets a kernel start before the one ahead of it in the stream has ended.
//
//     usual        | launch | first |  | launch | load constants | second |
//     dependent    | launch | first          |
//                     | launch | load constants | wait | second |
//
// Both calls do nothing in a kernel that was launched in the usual way, or before Hopper.
#pragma once

#include "generation.cuh"

// The next kernel may start when every block of this one has said so.
static DEVICE_INLINE void let_next_kernel_start() {
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.launch_dependents;");
#endif
}

// Until this returns, a kernel must not touch anything that earlier kernels write, nor write
// anything that they read.
static DEVICE_INLINE void wait_for_earlier_kernels() {
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

// The attribute for cudaLaunchKernelEx that makes a launch dependent.
static inline cudaLaunchAttribute dependent_launch() {
    cudaLaunchAttribute attribute = {};
    attribute.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    attribute.val.programmaticStreamSerializationAllowed = 1;
    return attribute;
}
