// The type of what cudaGetDriverEntryPoint finds.
#include "cuda.h"

typedef __typeof__(cuTensorMapEncodeTiled) *PFN_cuTensorMapEncodeTiled_v12000,
    *PFN_cuTensorMapEncodeTiled;
