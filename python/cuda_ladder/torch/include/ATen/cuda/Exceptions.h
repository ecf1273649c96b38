// Stands in for PyTorch's header of the same name.
#include <c10/cuda/CUDAException.h>
