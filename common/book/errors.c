#include "errors.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "../base/console.h"
#include "../base/probe.h"

static bool means_no_gpu(cudaError_t error) {
    return error == cudaErrorInsufficientDriver || error == cudaErrorStubLibrary ||
           error == cudaErrorNoDevice;
}

static const char *fix_for_missing_code(void) {
    static char fix[256];
    const int present = probe_compute_capability();
    snprintf(fix, sizeof fix,
             "The program has no code that this GPU and driver can run. The GPU is sm_%d: rebuild "
             "with -arch=sm_%d, or -DCMAKE_CUDA_ARCHITECTURES=%d.",
             present, present, present);
    return fix;
}

static const char *fix_for_missing_gpu(void) {
    static char fix[1024];
    int runtime = 0;
    cudaRuntimeGetVersion(&runtime);
    const char *why_not = probe_why_not((GpuCode){runtime, NULL});
    if (!why_not) return NULL;
    snprintf(fix, sizeof fix,
             "There is no usable GPU: %s. A program built with ladder-cc runs without one.",
             why_not);
    return fix;
}

const char *ladder_fix_for(cudaError_t error) {
    if (means_no_gpu(error)) return fix_for_missing_gpu();
    switch (error) {
    case cudaErrorInvalidValue:
        return "After a launch, check its shape: 1 to 1024 threads a block, at least one block, at "
               "most 65535 in y and z, and "
               "48 KiB of shared memory. After a copy, check its direction, its pointers and its "
               "size.";
    case cudaErrorInvalidConfiguration:
        return "Check the launch's shape: 1 to 1024 threads a block, at least one block, and at "
               "most 65535 in y and z.";
    case cudaErrorMemoryAllocation:
        return "Use a smaller size, or free memory first. nvidia-smi shows what holds the GPU's.";
    case cudaErrorInvalidSymbol:
        return "Pass the __constant__ or __device__ variable itself, not its name in quotes or its "
               "address.";
    case cudaErrorInvalidDevice:
        return "Devices count from 0, and cudaGetDeviceCount says how many there are.";
    case cudaErrorLaunchOutOfResources:
        return "The block needs more registers than a multiprocessor has. Use fewer threads a "
               "block.";
    case cudaErrorLaunchTimeout:
        return "A GPU that drives a screen stops long kernels. Split the work into shorter "
               "launches.";
    case cudaErrorDevicesUnavailable:
        return "Another program holds the GPU. Wait for it, or set LADDER_DEVICE=cpu.";
    case cudaErrorIllegalAddress:
    case cudaErrorMisalignedAddress:
    case cudaErrorLaunchFailure:
        return "An earlier kernel made a bad access. Run with --sanitize (LADDER_SANITIZE=1) to "
               "find its line.";
    case cudaErrorInvalidDeviceFunction:
    case cudaErrorNoKernelImageForDevice:
    case cudaErrorUnsupportedPtxVersion: return fix_for_missing_code();
    default: return NULL;
    }
}

static _Noreturn void finish_report(cudaError_t error) {
    const char *fix = ladder_fix_for(error);
    if (fix) fprintf(stderr, "  %s\n", fix);
    exit(EXIT_FAILURE);
}

void ladder_cuda_failed(cudaError_t error, const char *expression, const char *file, int line) {
    console_progress_done();
    fflush(stdout);
    fprintf(stderr, "%s:%d: error: %s (%s)\n", file, line, cudaGetErrorString(error),
            cudaGetErrorName(error));
    if (expression) fprintf(stderr, "  in %s\n", expression);
    finish_report(error);
}

void ladder_null_found(const char *expression, const char *file, int line) {
    fflush(stdout);
    fprintf(stderr,
            "%s:%d: error: %s is a null pointer\n  If it comes from malloc, the host is out of "
            "memory.\n",
            file, line, expression);
    exit(EXIT_FAILURE);
}

void ladder_check_before_showing(void) {
    cudaError_t error = cudaGetLastError();
    if (error == cudaSuccess) error = cudaDeviceSynchronize();
    if (error == cudaSuccess) return;
    if (means_no_gpu(error)) { // a program that draws on the CPU gets this too, and is right
        static bool said;
        if (!said) console_note("there is no usable GPU, so no kernel has drawn in this picture");
        said = true;
        return;
    }
    console_note("a launch or a CUDA call failed unnoticed, so the picture is not shown: %s (%s)",
                 cudaGetErrorString(error), cudaGetErrorName(error));
    finish_report(error);
}
