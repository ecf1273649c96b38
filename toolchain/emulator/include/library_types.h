// Programs include this toolkit header out of habit; all that they use is in cuda_runtime.h.
#include "cuda_runtime.h"
