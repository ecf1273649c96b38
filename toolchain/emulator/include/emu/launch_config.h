// cudaLaunchKernelEx, whose attributes ask for clusters, among other things.
#ifndef EMU_LAUNCH_CONFIG_H
#define EMU_LAUNCH_CONFIG_H

#include "../vector_types.h"
#include "calls.h"

// For launches by a kernel.
#define cudaStreamTailLaunch ((cudaStream_t)3)
#define cudaStreamFireAndForget ((cudaStream_t)4)

#ifdef __cplusplus
extern "C" {
#endif

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *kernel,
                                void **arguments);
cudaError_t cudaOccupancyMaxActiveClusters(int *clusters, const void *kernel,
                                           const cudaLaunchConfig_t *config);

#ifdef __cplusplus
}

extern "C++" {
template <class... Parameters>
EMU_INLINE cudaError_t emu_launch_with(const cudaLaunchConfig_t *config, const void *kernel,
                                       Parameters... arguments) {
    void *addresses[] = {(void *)&arguments..., NULL};
    return cudaLaunchKernelExC(config, kernel, addresses);
}

template <class... Parameters, class... Given>
EMU_INLINE cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config,
                                          void (*kernel)(Parameters...), Given &&...arguments) {
    return emu_launch_with<Parameters...>(config, (const void *)kernel, arguments...);
}

template <class T>
EMU_INLINE cudaError_t cudaOccupancyMaxActiveClusters(int *clusters, T *kernel,
                                                      const cudaLaunchConfig_t *config) {
    return cudaOccupancyMaxActiveClusters(clusters, (const void *)kernel, config);
}
}
#endif

#endif
