// Asks the NVIDIA driver, if there is one, whether the GPU can run this program.
#ifndef LADDER_PROBE_H
#define LADDER_PROBE_H

// What nvcc put in the program. Zeroed, it stands for "unknown", and is not checked.
typedef struct GpuCode {
    int cuda_version; // 12040 for 12.4
    const char *list; // such as "sm_80 sm_90 compute_90"
} GpuCode;

// Null if the GPU is usable; otherwise the reason and its fix, in one line.
const char *probe_why_not(GpuCode code);

// Of the first GPU: 90 for an H100, or 0 if there is none.
int probe_compute_capability(void);
const char *probe_gpu_name(void);

#endif
