// Stands in for PyTorch's header of the same name.
#include "CUDAContext.h"
