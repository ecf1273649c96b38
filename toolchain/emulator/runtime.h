// The state behind the host's calls: one lock, and each host thread's last error.
#ifndef EMU_RUNTIME_H
#define EMU_RUNTIME_H

#include <cuda_runtime_api.h>

// Held while a grid runs and while memory is looked up. A thread may take it again.
void runtime_lock(void);
void runtime_unlock(void);

// Records `error`, unless it is cudaSuccess, for cudaGetLastError. Returns it.
cudaError_t runtime_fail(cudaError_t error);

cudaError_t runtime_check_stream(cudaStream_t stream);

#endif
