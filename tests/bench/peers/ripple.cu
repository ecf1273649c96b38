#include "../../../ripple/ripple.cu"

#include "memset.cuh"
